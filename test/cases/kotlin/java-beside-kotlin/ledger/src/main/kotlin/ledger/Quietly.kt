package ledger

fun quietly(work: Runnable) {
    runCatching { work.run() }
}
