// verdict: at-most-once
import java.time.*; import java.util.*; import java.util.concurrent.*; import java.util.concurrent.locks.*; import org.apache.kafka.clients.consumer.*; import com.acme.*;
public class Worker {
  private final Store store; private final ExecutorService pool = Executors.newFixedThreadPool(4); private final io.vertx.core.Vertx vertx;
  public Worker(Store store, io.vertx.core.Vertx vertx) { this.store = store; this.vertx = vertx; }
  public void run() throws Exception {
    Properties p = new Properties(); p.put("group.id", "g"); p.put("enable.auto.commit", "false"); p.put("auto.offset.reset", "earliest");
    try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(p)) {
      consumer.subscribe(List.of("orders"));
      while (true) {
        ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1));
        CountDownLatch latch = new CountDownLatch(1); for (ConsumerRecord<String,String> r : records) pool.execute(() -> { store.save(r.value()); latch.countDown(); }); latch.await();
        consumer.commitSync();
      }
    }
  }
}
