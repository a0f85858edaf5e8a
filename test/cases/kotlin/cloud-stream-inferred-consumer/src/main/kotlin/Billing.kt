// verdict: no-guarantee
// expect: failure-skips-record
package billing

import com.acme.store.Store
import org.springframework.context.annotation.Bean
import org.springframework.context.annotation.Configuration
import java.util.function.Consumer

@Configuration
class Billing(private val store: Store) {
    @Bean
    fun orders() = Consumer<String> { order -> runCatching { store.save(order) } }
}
