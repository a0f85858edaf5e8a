import com.acme.store.Store
import org.springframework.context.annotation.Bean
import org.springframework.context.annotation.Configuration

@Configuration
class Orders(private val store: Store) {
    @Bean
    fun save(): (String) -> Unit = { order -> store.save(order) }
}
