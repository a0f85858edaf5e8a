import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;

public class Worker {
  public static void main(String[] args) {
    Map<String, Object> settings = Map.of("group.id", "ledger", "enable.auto.commit", "false", "auto.offset.reset", "earliest");
    KafkaConsumer<String, String> consumer = new KafkaConsumer<>(settings);
    Ledger ledger = new Ledger();
    consumer.subscribe(List.of("payments"));
    while (true) {
      for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) ledger.post(record.value());
      consumer.commitSync();
    }
  }
}
