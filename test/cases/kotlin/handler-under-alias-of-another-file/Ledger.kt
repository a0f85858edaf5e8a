// verdict: no-guarantee
// expect: failure-skips-record
package books

typealias Books = Ledger

interface Ledger {
    fun post(payment: String)
}

class SqlLedger(private val database: Database) : Ledger {
    override fun post(payment: String) {
        try {
            database.insert(payment)
        } catch (e: Exception) {
            println("failed")
        }
    }
}
