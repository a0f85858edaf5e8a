// verdict: no-guarantee
// expect: failure-skips-record
import java.time.Duration
import org.apache.kafka.clients.consumer.*
import org.apache.kafka.common.TopicPartition

class Worker(private val store: Store) {
    fun run() {
        val settings = mapOf("group.id" to "orders", "auto.offset.reset" to "earliest", "enable.auto.commit" to "false")
        val consumer = KafkaConsumer<String, String>(settings)
        consumer.subscribe(listOf("orders"))
        while (true) {
            val batch = consumer.poll(Duration.ofSeconds(1))
            val next = mutableMapOf<TopicPartition, Long>()
            for ((partition, own) in batch.groupBy { TopicPartition(it.topic(), it.partition()) }) {
                next[partition] = own.minOf { it.offset() } + 1
            }
            try {
                for (record in batch) {
                    store.save(record.value())
                    next[TopicPartition(record.topic(), record.partition())] = record.offset() + 1
                }
            } finally {
                consumer.commitSync(next.mapValues { OffsetAndMetadata(it.value) })
            }
        }
    }
}
