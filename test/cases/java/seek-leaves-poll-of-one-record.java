// verdict: at-least-once
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.TopicPartition;

class Billing {
  void run(Ledger ledger) throws Exception {
    Properties props = new Properties();
    props.put("group.id", "billing");
    props.put("enable.auto.commit", "false");
    props.put("max.poll.records", "1");
    KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
    consumer.subscribe(List.of("orders"));
    while (true) {
      ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1));
      for (ConsumerRecord<String, String> record : records) {
        TopicPartition partition = new TopicPartition(record.topic(), record.partition());
        try {
          ledger.save(record.value());
          consumer.commitSync(Map.of(partition, new OffsetAndMetadata(record.offset() + 1)));
        } catch (Exception e) {
          consumer.seek(partition, record.offset());
          break;
        }
      }
    }
  }
}
