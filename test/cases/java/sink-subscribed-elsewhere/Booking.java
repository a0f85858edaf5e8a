import java.time.Duration;

class Booking {
    void start(Billing billing, Ledger ledger) {
        billing.orders().bufferTimeout(100, Duration.ofSeconds(1)).subscribe(ledger::bookAll);
    }
}
