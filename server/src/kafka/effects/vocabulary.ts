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
