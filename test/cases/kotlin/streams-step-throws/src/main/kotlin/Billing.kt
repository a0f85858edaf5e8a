// verdict: at-least-once
// clean
package billing

import com.acme.store.Store
import org.apache.kafka.streams.KafkaStreams
import org.apache.kafka.streams.StreamsBuilder
import org.apache.kafka.streams.StreamsConfig

fun main() {
    val store = Store()
    val settings = mapOf(StreamsConfig.APPLICATION_ID_CONFIG to "billing").toProperties()
    val builder = StreamsBuilder().apply {
        stream<String, String>("orders")
            .filter { _, order -> order != null }
            .mapValues { order -> order.trim() }
            .peek { _, order -> store.save(order) }
            .to("invoices")
    }
    KafkaStreams(builder.build(), settings).start()
}
