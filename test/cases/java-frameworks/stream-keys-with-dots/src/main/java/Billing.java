// verdict: no-guarantee
import java.util.function.Consumer;
import org.springframework.context.annotation.*;

@Configuration
class Billing {
    Ledger ledger;

    @Bean
    Consumer<String> orders() {
        return order -> {
            try {
                ledger.save(order);
            } catch (Exception e) {
                e.printStackTrace();
            }
        };
    }
}
