import com.acme.store.Store;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration
class Orders {
    @Bean
    Function<String, String> tidy() {
        return String::trim;
    }

    @Bean
    Consumer<String> save(Store store, ExecutorService pool) {
        return order -> pool.execute(() -> store.save(order));
    }
}
