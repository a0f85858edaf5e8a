# verdict: at-least-once
# expect: retries-exhausted-skip
from confluent_kafka import Consumer
from shop import store

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    for attempt in range(3):
        try:
            store.save(record.value())
            break
        except Exception:
            print("again")
    store.audit(record)
    consumer.commit(message=record, asynchronous=False)
