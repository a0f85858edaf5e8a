import com.acme.store.Store;
import java.util.function.Consumer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration
class Orders {
    @Bean
    Consumer<String> save(Store store) {
        return order -> store.save(order);
    }
}
