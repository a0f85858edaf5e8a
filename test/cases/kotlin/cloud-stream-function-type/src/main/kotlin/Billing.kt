// verdict: no-guarantee
// expect: failure-skips-record
package billing

import com.acme.store.Store
import org.springframework.context.annotation.Bean
import org.springframework.context.annotation.Configuration

@Configuration
class Billing(private val store: Store) {
    @Bean
    fun orders(): (String) -> Unit = { runCatching { store.save(it) } }
}
