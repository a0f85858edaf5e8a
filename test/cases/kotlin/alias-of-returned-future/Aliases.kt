// verdict: at-most-once
// expect: unawaited-handler
package books

import java.util.concurrent.CompletableFuture

typealias Receipt = CompletableFuture<Void>
