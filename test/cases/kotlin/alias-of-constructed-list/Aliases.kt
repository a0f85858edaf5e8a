// verdict: at-most-once
// expect: commit-before-handler
package books

typealias Batch = ArrayList<String>
