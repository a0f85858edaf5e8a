import java.util.function.Supplier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration
class Orders {
    @Bean
    Supplier<Long> tick() {
        return System::currentTimeMillis;
    }
}
