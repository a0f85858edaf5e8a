# verdict: at-most-once
# expect: unawaited-handler
from kafka import KafkaConsumer
from ledger import book, book_all
consumer = KafkaConsumer("orders", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
b = {}
for m in consumer:  # <- at-most-once
    b.setdefault(m.topic, []).append(m.value)  # <- unawaited-handler
    if len(b[m.topic]) > 9:
        book_all(b.pop(m.topic))
    consumer.commit()
