// verdict: at-most-once
import java.time.Duration;
import java.util.*;
import reactor.core.publisher.Mono;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.TopicPartition;

class Billing {
  void run(Ledger ledger) throws Exception {
    Properties props = new Properties();
    props.put("group.id", "billing");
    props.put("enable.auto.commit", "false");
    KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
    consumer.subscribe(List.of("orders"));
    while (true) {
      ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1));
      for (ConsumerRecord<String, String> record : records) {
        Mono<Void> saved = ledger.save(record.value());
      }
      consumer.commitSync();
    }
  }
}

interface Ledger {
  Mono<Void> save(String order);
}
