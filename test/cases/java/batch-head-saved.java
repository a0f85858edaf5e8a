// verdict: unknown
import java.time.Duration;
import java.util.*;
import java.util.stream.StreamSupport;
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
      StreamSupport.stream(records.spliterator(), false).limit(100).forEach(record -> ledger.save(record.value()));
      consumer.commitSync();
    }
  }
}
