// verdict: at-least-once
// clean
package books

typealias Books = (String) -> Unit

@Configuration
class Wiring {
    @Bean
    fun books(database: Database): Books = { payment ->
        try {
            database.insert(payment)
        } catch (e: Exception) {
            throw e
        }
    }
}
