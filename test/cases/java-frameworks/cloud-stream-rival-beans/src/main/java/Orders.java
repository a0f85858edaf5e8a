import com.acme.store.Store;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration
@ConditionalOnProperty("orders.quiet")
class Quiet {
    @Bean
    Consumer<String> save(Store store) {
        return store::save;
    }
}

@Configuration
class Orders {
    @Bean
    Function<String, String> save(Store store) {
        return order -> {
            store.save(order);
            return "saved";
        };
    }
}
