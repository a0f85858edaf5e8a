package ledger;

import com.acme.store.Store;

public class Books {
    private final Store store = new Store();

    public Ledger getLedger() {
        return new Ledger(store);
    }
}
