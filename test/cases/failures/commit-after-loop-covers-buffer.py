# verdict: no-guarantee
# expect: failure-skips-record
import threading

from confluent_kafka import Consumer
from shop import store

stopping = threading.Event()
consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
batch = []
while not stopping.is_set():
    record = consumer.poll(1.0)
    if record is None:
        continue
    batch.append(record.value())
    if len(batch) >= 100:
        store.save_all(batch)
        consumer.commit(asynchronous=False)
        batch.clear()
consumer.commit(asynchronous=False)
