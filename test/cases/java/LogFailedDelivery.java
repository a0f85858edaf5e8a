// expect: send-result-ignored@hint
// fixed
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

public class LogFailedDelivery {
    private static final Logger LOG = LoggerFactory.getLogger(LogFailedDelivery.class);
    private Producer<String, String> producer;

    public void record(String note) {
        if (note.isEmpty()) {
            LOG.error("An empty note");
            return;
        }
        producer.send(new ProducerRecord<>("audit", note));
    }
}
