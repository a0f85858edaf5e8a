// verdict: at-least-once
// clean
import kotlinx.coroutines.suspendCancellableCoroutine
import org.apache.kafka.clients.consumer.KafkaConsumer
import org.apache.kafka.clients.producer.KafkaProducer
import org.apache.kafka.clients.producer.ProducerRecord
import java.time.Duration

fun newConsumer() = KafkaConsumer<String, String>(
    mapOf("group.id" to "billing", "enable.auto.commit" to false, "auto.offset.reset" to "earliest"),
)

suspend fun consume(producer: KafkaProducer<String, String>) {
    newConsumer().use { consumer ->
        consumer.subscribe(listOf("orders"))
        while (true) {
            val records = consumer.poll(Duration.ofSeconds(1))
            records.forEach { producer.dispatch(ProducerRecord("invoices", it.key(), it.value())) }
            consumer.commitSync()
        }
    }
}

suspend fun <K, V> KafkaProducer<K, V>.dispatch(record: ProducerRecord<K, V>) =
    suspendCancellableCoroutine { continuation ->
        send(record) { metadata, failure ->
            if (failure == null) continuation.resume(metadata) else continuation.resumeWithException(failure)
        }
    }
