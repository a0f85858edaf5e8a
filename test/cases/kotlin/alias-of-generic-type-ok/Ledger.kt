// verdict: at-least-once
// clean
package books

typealias Books = Ledger<String>

interface Ledger<T> {
    fun post(payment: T)
}

class SqlLedger(private val database: Database) : Ledger<String> {
    override fun post(payment: String) {
        try {
            database.insert(payment)
        } catch (e: Exception) {
            throw e
        }
    }
}
