import com.acme.store.Store;
import java.util.function.Consumer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

record Saver(Store store) implements Consumer<String> {
    public void accept(String order) {
        store.save(order);
    }
}

@Configuration
class Orders {
    @Bean
    Saver save(Store store) {
        return new Saver(store);
    }
}
