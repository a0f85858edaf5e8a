// verdict: at-most-once
// expect: output-not-confirmed
// fixed: at-least-once
import org.apache.kafka.clients.consumer.KafkaConsumer
import org.apache.kafka.clients.producer.KafkaProducer
import org.apache.kafka.clients.producer.ProducerRecord
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

fun consume(producer: KafkaProducer<String, String>) {
    newConsumer().use { consumer ->
        consumer.subscribe(listOf("orders"))
        while (true) {
            val records = consumer.poll(Duration.ofSeconds(1))
            records.forEach {
                producer.send(ProducerRecord("invoices", it.key(), it.value()))
            }
            consumer.commitSync()
        }
    }
}
