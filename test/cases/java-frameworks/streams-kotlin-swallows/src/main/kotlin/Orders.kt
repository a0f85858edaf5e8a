import com.acme.store.Store
import java.util.Properties
import org.apache.kafka.streams.KafkaStreams
import org.apache.kafka.streams.StreamsBuilder
import org.apache.kafka.streams.StreamsConfig

fun run(store: Store) {
    val props = Properties().apply { put(StreamsConfig.APPLICATION_ID_CONFIG, "billing") }
    val builder = StreamsBuilder()
    builder.stream<String, String>("orders").filter { _, order -> order != null }.foreach { _, order ->
        runCatching { store.save(order) }.onFailure { println(it) }
    }
    KafkaStreams(builder.build(), props).start()
}
