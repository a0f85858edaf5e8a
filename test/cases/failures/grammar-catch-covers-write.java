// verdict: no-guarantee
// expect: failure-skips-record
import java.time.Duration;
import java.util.*;
import org.antlr.v4.runtime.*;
import org.apache.kafka.clients.consumer.*;

public class Worker {
    private Store store;

    public void run() {
        Properties settings = new Properties();
        settings.put("group.id", "filters");
        settings.put("auto.offset.reset", "earliest");
        settings.put("enable.auto.commit", "false");
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(settings);
        consumer.subscribe(List.of("filters"));
        while (true) {
            for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                try {
                    FilterLexer lexer = new FilterLexer(CharStreams.fromString(record.value()));
                    FilterParser parser = new FilterParser(new CommonTokenStream(lexer));
                    parser.removeErrorListeners();
                    parser.expression();
                    store.save(record.value());
                } catch (RuntimeException e) {
                    continue;
                }
            }
            consumer.commitSync();
        }
    }
}
