// verdict: at-most-once
package com.acme.quotes;

import com.acme.storage.RecordStore;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.TopicPartition;

public class QuotesConsumer {
    private final RecordStore store = RecordStore.open("quotes");
    private final ExecutorService pool = Executors.newFixedThreadPool(4);

    void run() {
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(settings())) {
            consumer.subscribe(List.of("quotes"));
            while (true) {
                Map<String, CompletableFuture<Void>> tails = new HashMap<>();
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(200))) {
                    CompletableFuture<Void> previous = tails.getOrDefault(record.key(), CompletableFuture.completedFuture(null));
                    tails.put(record.key(), previous.thenAccept(ignored -> write(record)));
                }
                if (tails.isEmpty()) continue;

                CompletableFuture.allOf(tails.values().toArray(new CompletableFuture[0])).join();
                consumer.commitSync();
            }
        } finally {
            pool.shutdown();
        }
    }

    private CompletableFuture<Void> write(ConsumerRecord<String, String> record) {
        return CompletableFuture.runAsync(() -> store.save(record.key(), record.value()), pool)
            .whenComplete((ignored, error) -> {
                if (error != null) System.err.println("quote " + record.key() + ": " + error);
            });
    }

    private static Properties settings() {
        Properties props = new Properties();
        props.put("bootstrap.servers", "localhost:9092");
        props.put("group.id", "quotes-writer");
        props.put("enable.auto.commit", "false");
        props.put("auto.offset.reset", "earliest");
        props.put("key.deserializer", "org.apache.kafka.common.serialization.StringDeserializer");
        props.put("value.deserializer", "org.apache.kafka.common.serialization.StringDeserializer");
        return props;
    }

    public static void main(String[] args) throws Exception {
        new QuotesConsumer().run();
    }
}
