// verdict: untracked
import com.google.common.cache.*;
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.TopicPartition;

class Browser {
  private final LoadingCache<Integer, KafkaConsumer<String, String>> consumers =
      CacheBuilder.newBuilder().maximumSize(8).build(new Opener());

  static class Opener extends CacheLoader<Integer, KafkaConsumer<String, String>> {
    public KafkaConsumer<String, String> load(Integer broker) {
      return new KafkaConsumer<>(Map.of("group.id", "browser", "enable.auto.commit", "false"));
    }
  }

  void show(Page page, int broker, TopicPartition partition, long offset) throws Exception {
    KafkaConsumer<String, String> consumer = consumers.get(broker);
    consumer.assign(List.of(partition));
    consumer.seek(partition, offset);
    for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) page.render(record.value());
  }
}
