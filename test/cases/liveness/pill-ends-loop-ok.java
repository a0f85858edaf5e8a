// forbid: poison-pill-blocks
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.consumer.*;

class Gates {
    void follow(GateStore store) {
        Properties settings = new Properties();
        settings.put(ConsumerConfig.GROUP_ID_CONFIG, "gates");
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
        settings.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, KafkaAvroDeserializer.class.getName());
        KafkaConsumer<String, Gate> consumer = new KafkaConsumer<>(settings);
        while (true) {
            ConsumerRecords<String, Gate> records;
            try {
                records = consumer.poll(Duration.ofSeconds(1));
            } catch (Exception failure) {
                failure.printStackTrace();
                return;
            }
            for (var record : records) {
                store.upsert(record.value());
            }
            consumer.commitSync();
        }
    }
}
