// verdict: at-least-once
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
        CountDownLatch latch = new CountDownLatch(records.count()); java.util.concurrent.atomic.AtomicBoolean failed = new java.util.concurrent.atomic.AtomicBoolean(false); for (ConsumerRecord<String,String> r : records) pool.execute(() -> {  try { store.save(r.value()); } catch (Exception e) { failed.set(true); } finally { latch.countDown(); } }); latch.await(); if (failed.get()) throw new IllegalStateException();
        consumer.commitSync();
      }
    }
  }
}
