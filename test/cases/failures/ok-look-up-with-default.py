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
    try:
        name = store.lookup(record.key())
    except Exception:
        name = "unknown"
    store.save(name, record.value())
    consumer.commit(message=record, asynchronous=False)
