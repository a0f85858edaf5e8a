// verdict: no-guarantee
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.consumer.*;

public class Worker {
    private Store store;
    private final ExecutorService pool = Executors.newFixedThreadPool(4);
    public void run() throws Exception {
        Properties p = new Properties();
        p.put("group.id", "g");
        p.put("auto.offset.reset", "earliest");
        p.put("enable.auto.commit", "false");
        
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(p);
        consumer.subscribe(List.of("orders"));
        while (true) {
            for (ConsumerRecord<String, String> r : consumer.poll(Duration.ofSeconds(1))) {
                handle(r);
            }
            consumer.commitSync();
        }
    }
void handle(ConsumerRecord<String,String> r, Object @Nullable ... rest) { try { store.save(r.value()); } catch (Exception e) { e.printStackTrace(); } }
}
