// verdict: no-guarantee
// expect: failure-skips-record
import com.google.protobuf.util.JsonFormat;
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;

class Importer {
  void run(Ledger ledger) throws Exception {
    Map<String, Object> settings = Map.of("group.id", "ledger", "enable.auto.commit", "false", "auto.offset.reset", "earliest");
    KafkaConsumer<String, String> consumer = new KafkaConsumer<>(settings);
    consumer.subscribe(List.of("payments"));
    while (true) {
      for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
        Payment.Builder payment = Payment.newBuilder();
        JsonFormat.parser().merge(record.value(), payment);
        try {
          ledger.save(payment.build());
        } catch (Exception e) {
          System.err.println("failed");
        }
      }
      consumer.commitSync();
    }
  }
}
