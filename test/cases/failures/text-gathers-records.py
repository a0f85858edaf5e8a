# verdict: at-most-once
# expect: unawaited-handler
from confluent_kafka import Consumer
from shop import store
lines = ""

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    lines += record.value().decode() + "\n"
    if len(lines) > 1_000_000:
        store.save(lines)
        lines = ""
    consumer.commit(message=record, asynchronous=False)
