# verdict: at-most-once
# expect: unawaited-handler
import threading
from confluent_kafka import Consumer


def run(store):
    consumer = Consumer({"group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False})
    consumer.subscribe(["orders"])
    while True:
        batch = consumer.consume(100, 1.0)
        for m in batch:
            threading.Timer(1, store.save, [m.value()]).start()
        consumer.commit(asynchronous=False)
