import org.springframework.scheduling.annotation.Async;
@org.springframework.stereotype.Service
public class Ledger {
    Repo repo;
    @Async
    public void debit(String v) {
        repo.save(v);
    }
}
