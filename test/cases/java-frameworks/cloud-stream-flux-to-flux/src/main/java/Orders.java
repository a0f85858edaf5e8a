import java.util.function.Function;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import reactor.core.publisher.Flux;

@Configuration
class Orders {
    @Bean
    Function<Flux<String>, Flux<String>> save() {
        return orders -> orders.map(String::trim);
    }
}
