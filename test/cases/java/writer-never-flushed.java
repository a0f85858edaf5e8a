// verdict: at-most-once
// expect: unawaited-handler
import java.io.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import org.apache.kafka.clients.consumer.*;

class Billing {
    private Ledger ledger;

    void run() throws Exception {
        Properties props = new Properties();
        props.put("group.id", "billing");
        props.put("auto.offset.reset", "earliest");
        props.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props);
        consumer.subscribe(List.of("orders"));
        BufferedWriter writer = new BufferedWriter(new FileWriter("orders.log"));
        while (true) {
            for (var record : consumer.poll(Duration.ofSeconds(1))) writer.write(record.value());
            consumer.commitSync();
        }
    }
}
