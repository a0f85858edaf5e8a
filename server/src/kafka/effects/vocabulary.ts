/** What programmers in every language call the things that tell one event from its copy. */

export const idempotencyKey = /idempoten|dedup(lication)?[-_]?(id|key)/i;

export const eventId = /^(x[-_]|ce[-_]|[@:_])?(event|message|msg)[-_]?(uu|gu)?id$/i;

/** A header or field by which the receiver may recognise a second request. */
export const requestKey = /idempoten|dedup|(event|message|msg|request|operation|transaction)[-_]?(id|key)$|offset$/i;

/** A table, class or key prefix that records which events were handled. */
export const markerName =
  /processed|handled|consumed|inbox|dedup|idempoten|(^|[^a-z])seen|(received|applied)_?(event|message)/i;

/** A call that asks or records whether an event was handled. */
export const duplicateCheck = /processed|handled|duplicate|dedup|idempoten|already|seen|exists|claim|ifnew|isnew|once/i;

/** An address that is posted to only in order to ask something. */
export const question = /search|query|graphql|token|validate|verify|look-?up|predict|score|upsert|_bulk|_doc/i;

export const anyId = /^(id|Id|ID)$|[a-z0-9](Id|ID)$|_(id|ID)$/;

/** An id that names the message or its journey, and not the thing that it is about. */
export const envelopeId = /^(event|message|msg|correlation|causation|trace|span|request|schema|tenant)_?id$/i;

/** An operator of a query builder that adds to what is stored. */
export const accumulating = /^(\$?inc|\$push|increment|decrement)$/i;

/** A counter that only tells one state of a row from the next. */
export const revision = /version|revision/i;

/** A column that says only when, or by whom, an event was handled. */
export const bookkeeping = /(^|_)(at|on)$|time|date|consumer|handler|topic/i;

/** A class or a field that stands for a database. */
export const storeName = /(repo(sitory)?|dao|store|outbox|db|database|dbcontext)$|^_?(tx|trx)$/i;

/** A call on such a class that changes rows. */
export const rowWriting = /^(save|insert|add|create|update|upsert|persist|delete|remove|mark|set)/i;

export const unitOfWork = /unit_?of_?work|^_?uow$/i;

/** A function, a callback's taker or an annotation by which code runs once a transaction is over. */
export const afterCommit =
  /^(after_?(commit|completion)|a?on_?commit(ted)?|runOnTransactionCommit|TransactionalEventListener)$/i;

/** Options of a transaction's scope by which it has no transaction, or one of its own. */
export const outsideTransaction = /^(Suppress|NOT_SUPPORTED|NEVER)$/;
export const ownTransaction = /^(RequiresNew|REQUIRES_NEW)$/;

/** A table, class or call that stands for events which wait to be sent. */
export const waitingRows = /out_?box|un_?(sent|published|dispatched|delivered)|(pending|outgoing)_?(event|message)/i;

/** A call, a column or a state by which a row is done with, and one by which it stays for another try. */
export const rowDone =
  /delete|remove|destroy|(?<!un|not_?|pre)(sent|published|dispatched|delivered|processed|completed?|done)/i;
export const rowNotDone =
  /fail|error|retr[yi]|attempt|progress|processing|sending|publishing|lock|claim|lease|reserve/i;

/** Calls and classes that take a callback, and drop the task that it gives. */
export const voidCallbackTakers = /^(forEach|ForEach|For|ForAll|Timer|Thread|QueueUserWorkItem)$/;

/** A function that runs once, as the program stops. */
export const shuttingDown =
  /close|stop|shut_?down|dispose|clean_?up|tear_?down|exit|lifespan|signal|sigterm|terminate|disconnect|__del__/i;

/** A call that writes to a log, and one that only lets go of what a loop has held. */
export const logCall =
  /^_?(log\w*|f?print\w*|(trace|debug|info(rmation)?|warn(ing)?|error|exception|critical|severe|fatal|msg)(f|w|ln|Context|Format)?|WriteLine)$/i;
export const windingUp = /^(close|dispose|unsubscribe|unassign|commit|flush|disconnect|interrupt$|sleep$)/i;

/** A base class with the method that a host runs beside the rest of the program. */
export const backgroundEntry = /^(BackgroundService\.ExecuteAsync|Thread\.run)$/;

/** One whose failure stops that host. */
export const watchedEntry = /^BackgroundService\.ExecuteAsync$/;

/** A call that starts its task again and again. */
export const repeatingStart = /schedule|timer|interval/i;

/** Members by which code learns that a thread or a task has ended. */
export const threadWatchers = [
  ...['isAlive', 'is_alive', 'IsAlive', 'isDone', 'done', 'IsCompleted', 'IsFaulted', 'isTerminated', 'ExecuteTask'],
  ...['add_done_callback', 'ContinueWith', 'whenComplete', 'whenCompleteAsync'],
];

/** A name by which a loop tells a probe that it still runs. */
export const healthReport = /health|liveness|watchdog|heart_?beat(?!_?interval)/i;

/** A call that turns bytes or text into an object, and throws if it cannot. */
export const parsingCall = /^(read(Value|Tree|Object)|from(Json|ByteBuffer)|parse\w*|deserialize|unmarshal)$/;

/** A call that asks whether its argument is there. */
export const nullCheck = /null|none|empty|blank|tombstone|^has_?(text|length)$|^(len|bool|isinstance|equals|valueOf)$/i;

/** Constructors and calls that only pack an offset for a commit. */
export const offsetWrappers =
  /^(TopicPartition(Offset)?|OffsetAndMetadata|Offset|List|slice|of|singleton(Map|List)?|String|mapOf)$/;

export const recordName = /^(kafka_?)?(message|msg|record)$/i;

/** A function after which a record is meant to come again, and the method of that kind which a library offers its callers. */
export const givingBack = /nack|nak|reject|requeue|abandon|rewind|retry|seek|roll_?back|fail|error|revok|reset/i;
export const refusing = /^(nack|nak|requeue|abandon|negative_?ack(nowledge)?)(_?message)?(Async)?$/i;
