# verdict: at-least-once
# clean
from confluent_kafka import Consumer
from shop import store
from tenacity import Retrying, stop_after_attempt

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    for attempt in Retrying(stop=stop_after_attempt(3), reraise=True):
        with attempt:
            store.save(record.value())
    consumer.commit(message=record, asynchronous=False)
