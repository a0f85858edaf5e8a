// verdict: at-most-once
// expect: unawaited-handler
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;

class Billing {
    private SqsAsyncClient queue;

    void run() throws Exception {
        Properties props = new Properties();
        props.put("group.id", "billing");
        props.put("auto.offset.reset", "earliest");
        props.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("orders"));
        while (true) {
            ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1)); // <- at-most-once
            for (var record : records) queue.sendMessage(SendMessageRequest.builder().messageBody(record.value()).build()); // <- unawaited-handler
            consumer.commitSync();
        }
    }
}
