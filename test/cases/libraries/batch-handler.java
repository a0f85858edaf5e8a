// expect: commit-off-by-one
// fixed
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.TopicPartition;
public class OneByOne<K, V> {
    private final java.util.function.Consumer<ConsumerRecord<K, V>> work;
    public OneByOne(java.util.function.Consumer<ConsumerRecord<K, V>> work) { this.work = work; }
    public void handle(ConsumerRecords<K, V> batch, Consumer<K, V> consumer) {
        for (var item : batch) {
            work.accept(item);
            consumer.commitSync(Map.of(new TopicPartition(item.topic(), item.partition()), new OffsetAndMetadata(item.offset())));
        }
    }
}
