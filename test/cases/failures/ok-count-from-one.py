# verdict: at-least-once
# clean
from confluent_kafka import Consumer
from shop import store

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    for attempt in range(1, store.retries + 1):
        try:
            store.save(record.value())
            break
        except Exception:
            if attempt >= store.retries:
                raise
    consumer.commit(message=record, asynchronous=False)
