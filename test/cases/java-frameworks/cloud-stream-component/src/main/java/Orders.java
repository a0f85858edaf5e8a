import com.acme.store.Store;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

@Component
class Orders implements Consumer<List<String>> {
    private final Store store;

    Orders(Store store) {
        this.store = store;
    }

    @Override
    public void accept(List<String> orders) {
        orders.forEach(store::save);
    }
}
