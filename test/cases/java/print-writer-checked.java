// verdict: at-least-once
import java.time.Duration;
import java.util.*;
import java.io.PrintWriter;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.TopicPartition;

class Billing {
  void run(PrintWriter out) throws Exception {
    Properties props = new Properties();
    props.put("group.id", "billing");
    props.put("enable.auto.commit", "false");
    KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
    consumer.subscribe(List.of("orders"));
    while (true) {
      ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1));
      for (ConsumerRecord<String, String> record : records) {
        out.println(record.value());
      }
      if (out.checkError()) throw new IllegalStateException();
      consumer.commitSync();
    }
  }
}
