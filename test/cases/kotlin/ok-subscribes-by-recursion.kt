// verdict: at-least-once
// clean
import java.time.Duration
import org.apache.kafka.clients.consumer.KafkaConsumer

tailrec fun awaitTopics(consumer: KafkaConsumer<String, String>) {
    val topics = consumer.listTopics().keys
    if (topics.isNotEmpty()) {
        consumer.subscribe(topics)
        return
    }
    Thread.sleep(5000)
    awaitTopics(consumer)
}

fun run(store: Store) {
    val settings = mapOf("group.id" to "ledger", "enable.auto.commit" to "false", "auto.offset.reset" to "earliest")
    val consumer = KafkaConsumer<String, String>(settings)
    awaitTopics(consumer)
    while (true) {
        for (record in consumer.poll(Duration.ofSeconds(1))) store.save(record.value())
        consumer.commitSync()
    }
}
