import com.acme.store.Store;
import java.util.function.Function;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@Configuration
class Orders {
    @Bean
    Function<Flux<String>, Mono<Void>> save(Store store) {
        return orders -> orders.map(String::trim).doOnNext(store::save).then();
    }
}
