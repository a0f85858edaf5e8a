package ledger;

import com.acme.store.Store;

public class Ledger {
    private final Store store;

    Ledger(Store store) {
        this.store = store;
    }

    public void post(String order) {
        QuietlyKt.quietly(() -> store.save(order));
    }
}
