// forbid: failure-skips-record
import org.apache.kafka.clients.consumer.*;

class Depot {
    void run(Store store) {
        var props = new java.util.Properties();
        props.put("group.id", "depot");
        props.put("enable.auto.commit", "false");
        props.put("auto.offset.reset", "earliest");
        var consumer = new KafkaConsumer<String, Parcel>(props);
        consumer.subscribe(java.util.List.of("parcels"));
        while (true) {
            for (var record : consumer.poll(java.time.Duration.ofSeconds(1))) {
                try {
                    store.save(record.value().getAddress().getTown());
                } catch (NullPointerException e) {
                    log.warn("a parcel has no address");
                }
            }
            consumer.commitSync();
        }
    }
}
