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
    last = None
    for delay in (1, 2, 4):
        try:
            store.save(record.value())
            break
        except Exception as error:
            last = error
    else:
        raise last
    consumer.commit(message=record, asynchronous=False)
