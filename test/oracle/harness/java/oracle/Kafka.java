package oracle;

import java.time.Duration;
import java.util.*;

/** The client on one partition of four records. */
public final class Kafka {
    public record TopicPartition(String topic, int partition) {}

    public record OffsetAndMetadata(long offset) {}

    public record ConsumerRecord<K, V>(String topic, int partition, long offset, String key, String value) {}

    public static final class ConsumerRecords<K, V> extends ArrayList<ConsumerRecord<K, V>> {
        public Set<TopicPartition> partitions() { return Set.of(new TopicPartition("orders", 0)); }
        public List<ConsumerRecord<K, V>> records(TopicPartition partition) { return this; }
    }

    public static final class KafkaConsumer<K, V> implements AutoCloseable {
        private final boolean commitsByItself;
        private long position;

        public KafkaConsumer(Properties settings) { commitsByItself = settings.get("enable.auto.commit").equals("true"); }

        public ConsumerRecords<K, V> poll(Duration limit) {
            if (commitsByItself) commitSync();
            if (position == 4) Run.current.idle();
            ConsumerRecords<K, V> records = new ConsumerRecords<>();
            while (position < 4 && records.size() < 2) {
                String value = Long.toString(position);
                records.add(new ConsumerRecord<>("orders", 0, position++, "order", value));
                // The last poll before a stop may be short, and leave a buffer half full.
                if (Run.current.reach("hand-over", value)) break;
            }
            return records;
        }

        public void commitSync() { Run.current.note("commit", position); }

        public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
            offsets.values().forEach(next -> Run.current.note("commit", next.offset()));
        }

        public void commitAsync(Map<TopicPartition, OffsetAndMetadata> offsets, Object callback) { commitSync(offsets); }
        public void seek(TopicPartition partition, long offset) { position = offset; }
        public void subscribe(List<String> topics) {}
        @Override public void close() { if (commitsByItself) commitSync(); }
    }
}
