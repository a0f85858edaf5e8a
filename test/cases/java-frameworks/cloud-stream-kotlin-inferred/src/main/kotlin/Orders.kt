import java.util.function.Function
import org.springframework.context.annotation.Bean
import org.springframework.context.annotation.Configuration

@Configuration
class Orders {
    @Bean
    fun save() = Function<String, String> { it.trim() }
}
