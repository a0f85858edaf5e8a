# verdict: at-most-once
# expect: unawaited-handler
from confluent_kafka import Consumer
from shop import store
import io

lines = io.BytesIO()

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    lines.write(record.value())
    if lines.tell() > 1_000_000:
        store.save(lines.getvalue())
        lines.truncate(0)
    consumer.commit(message=record, asynchronous=False)
