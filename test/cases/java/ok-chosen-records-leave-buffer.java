// verdict: at-least-once
// forbid: unawaited-handler, failure-skips-record
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.TopicPartition;

class Assembler {
  private final Set<ConsumerRecord<String, String>> parts = new LinkedHashSet<>();

  void run(Store store, TopicPartition partition) {
    Map<String, Object> settings = Map.of("group.id", "files", "enable.auto.commit", "false", "auto.offset.reset", "earliest");
    KafkaConsumer<String, String> consumer = new KafkaConsumer<>(settings);
    consumer.assign(List.of(partition));
    while (true) {
      consumer.poll(Duration.ofSeconds(1)).forEach(parts::add);
      List<ConsumerRecord<String, String>> file = new ArrayList<>();
      for (ConsumerRecord<String, String> part : parts) {
        file.add(part);
        if (part.key().endsWith("last")) break;
      }
      if (file.isEmpty() || !file.get(file.size() - 1).key().endsWith("last")) continue;
      file.forEach(parts::remove);
      store.save(file);
      consumer.commitSync(Map.of(partition, new OffsetAndMetadata(file.get(file.size() - 1).offset() + 1)));
    }
  }
}
