// verdict: at-least-once, no-guarantee
// expect: failure-skips-record
// forbid: retries-exhausted-skip
import org.springframework.core.annotation.AliasFor;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.annotation.RetryableTopic;

@RetryableTopic(attempts = "4")
@KafkaListener(groupId = "shop", properties = "auto.offset.reset=earliest")
public @interface Reliable {
    @AliasFor(annotation = KafkaListener.class, attribute = "topics")
    String[] value();

    @AliasFor(annotation = KafkaListener.class)
    String containerFactory() default "";
}
