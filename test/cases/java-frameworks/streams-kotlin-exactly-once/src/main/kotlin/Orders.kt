import java.util.Properties
import org.apache.kafka.streams.KafkaStreams
import org.apache.kafka.streams.StreamsBuilder

fun run() {
    val props = Properties()
    props["application.id"] = "billing"
    props["processing.guarantee"] = "exactly_once_v2"
    val builder = StreamsBuilder()
    builder.stream<String, String>("orders").mapValues { order -> order.trim() }.to("invoices")
    KafkaStreams(builder.build(), props).start()
}
