# verdict: unknown
# clean
from confluent_kafka import Consumer
from shop import store

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    delays = [1, 2, 4]
    for attempt, delay in enumerate(delays):
        try:
            store.save(record.value())
            break
        except Exception:
            if attempt == len(delays) - 1:
                raise
    consumer.commit(message=record, asynchronous=False)
