public class Ledger {
  private Database database;

  public void post(String payment) {
    try {
      database.insert(payment);
    } catch (Exception e) {
      System.err.println("failed");
    }
  }
}
