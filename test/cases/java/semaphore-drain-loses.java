// verdict: at-most-once
package com.acme.readings;

import com.acme.storage.RecordStore;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.TopicPartition;

public class ReadingsConsumer {
    private static final int PARALLELISM = 8;

    private final RecordStore store = RecordStore.open("readings");
    private final ExecutorService pool = Executors.newCachedThreadPool();
    private final Semaphore permits = new Semaphore(PARALLELISM);
    private final Queue<RuntimeException> errors = new ConcurrentLinkedQueue<>();

    void run() throws InterruptedException {
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(settings())) {
            consumer.subscribe(List.of("readings"));
            while (true) {
                ConsumerRecords<String, String> records = consumer.poll(Duration.ofMillis(200));
                for (ConsumerRecord<String, String> record : records) {
                    permits.acquire();
                    pool.execute(() -> write(record));
                }
                settle();
                if (!records.isEmpty()) consumer.commitSync();
            }
        } finally {
            pool.shutdown();
        }
    }

    private void write(ConsumerRecord<String, String> record) {
        try {
            store.save(record.key(), record.value());
        } catch (RuntimeException e) {
            errors.add(e);
        } finally {
            permits.release();
        }
    }

    private void settle() throws InterruptedException {
        permits.acquire();
        permits.release();
        if (!errors.isEmpty()) throw new IllegalStateException("write failed", errors.peek());
    }

    private static Properties settings() {
        Properties props = new Properties();
        props.put("bootstrap.servers", "localhost:9092");
        props.put("group.id", "readings-writer");
        props.put("enable.auto.commit", "false");
        props.put("auto.offset.reset", "earliest");
        props.put("key.deserializer", "org.apache.kafka.common.serialization.StringDeserializer");
        props.put("value.deserializer", "org.apache.kafka.common.serialization.StringDeserializer");
        return props;
    }

    public static void main(String[] args) throws Exception {
        new ReadingsConsumer().run();
    }
}
