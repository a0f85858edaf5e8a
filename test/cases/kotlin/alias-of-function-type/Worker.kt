package books

import java.time.Duration
import org.apache.kafka.clients.consumer.KafkaConsumer

@Component
class Worker(private val books: Books) {
    fun run() {
        val settings = mapOf("group.id" to "ledger", "enable.auto.commit" to "false", "auto.offset.reset" to "earliest")
        val consumer = KafkaConsumer<String, String>(settings)
        while (true) {
            for (record in consumer.poll(Duration.ofSeconds(1))) books(record.value())
            consumer.commitSync()
        }
    }
}
