// expect: poison-pill-blocks@warning
// fixed
import java.util.*;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.*;
import org.springframework.kafka.support.serializer.JsonDeserializer;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
class Gates {
    @Autowired GateStore store;

    @KafkaListener(topics = "gates", groupId = "gates")
    void onGate(Gate gate) {
        store.upsert(gate);
    }
}

@Configuration
class Setup {
    @Bean
    ConcurrentKafkaListenerContainerFactory<String, Gate> kafkaListenerContainerFactory() {
        Map<String, Object> settings = new HashMap<>();
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        settings.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, JsonDeserializer.class);
        var factory = new ConcurrentKafkaListenerContainerFactory<String, Gate>();
        factory.setConsumerFactory(new DefaultKafkaConsumerFactory<>(settings));
        return factory;
    }
}
