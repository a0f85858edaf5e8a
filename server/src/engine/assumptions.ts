/**
 * Everything that the analysis takes on trust. Code that drops a path, or settles a guess, on the strength of one of
 * these names it with `assuming`. The list in docs/architecture.md is generated from this table.
 */
export const assumptions = {
  outsideCall:
    'A call outside the workspace that is given only data finishes its work before it returns, or before its task completes. It reports a failure by throwing, or by a status that the code looks at.',
  verbs:
    'Such a call does what its name says: `find` only reads, `map` only converts, and `save` keeps what it is given. One whose name says nothing is a look-up if other work is given its result.',
  filling:
    'One that is named like `copy`, `merge` or `add`, and whose result is dropped, puts the record into the object that it is given or called on.',
  deadLetter:
    'A write that runs because of a failure keeps the record if it is given all of it, or all that the failed call was given.',
  answer: 'A failure whose type, code or text says "not found" or "already there" is an answer to the call.',
  otherType: 'A catch clause for a type that no table names may catch any failure of the work.',
  ownType: "But if the workspace declares that type and the clause's own `try` throws it, no outside call raises it.",
  refusal: 'An exception that the code throws itself, and whose clause assigns a result, only picks that result.',
  sameBranch:
    'A retry takes the same branches as the attempt that failed, so it does not get through without the work.',
  unseenLimit:
    'The limits of one counter that the code does not show are all the same number, which is larger than any that it does show.',
  comparison: 'After a failure, a comparison of unseen numbers inside a loop asks whether attempts are left.',
  order: 'Collections keep their order, so a later record does not come out of one while an earlier one still waits.',
  lastJob: 'A worker takes the jobs that are in its queue before it stops.',
  counts:
    'A latch or a semaphore whose count is not a constant counts all the tasks that signal it, and so does `if (--pending == 0)` around a signal.',
  deliveryReport:
    "A send's callback that signals, and signals no failure, lets the code know of one in some other way.",
  rewinding: 'A loop that seeks after an aborted transaction picks the right partitions.',
  cache:
    "A map that is filled after the work, read by key and never emptied is a cache. So is any collection that is never emptied and only goes to a call beside another record. A record that goes only into a map, for a later record's work to read, is unfinished.",
  independence:
    'In a handler with many paths, which lists hold a record, which tasks run and which clause caught its failure matter one at a time, and not only in combination.',
  scratchList:
    'In a handler with many short-lived lists, one that the code fills from a record holds something of that record on every path.',
  summary:
    'A helper that only parses or works, and finishes or throws, does the same when the handler calls it again with other data, texts or numbers.',
  unusedVariable:
    'In an imported file that does not mention Kafka, the code that gives a variable its value matters only if the variable is used, or if that code fills a table of handlers.',
  roundsApart:
    'In a loop over the parts of one record, or over other data, a round depends on an earlier one only through what the body itself assigns or adds to.',
  restart:
    'A large poll loop that is started again, on the same object and with the same arguments, is the same consumer.',
  listener: 'A large listener that neither reads nor commits records does the same for each object that registers it.',
  environment:
    "The environment has only the variables that the workspace's [deployment files](settings.md) set. An application is evaluated again for each deployment that would have answered its code otherwise (`analysis/code/deployed.ts`).",
} as const;

export type Assumption = keyof typeof assumptions;

/** Gives `conclusion` back. It marks the place where that rests on an assumption. */
export const assuming = <Conclusion>(_: Assumption, conclusion: Conclusion): Conclusion => conclusion;
