# verdict: at-least-once
# clean
from confluent_kafka import Consumer
from shop import store
def handle(record):
    try:
        store.save(record.value())
        return
    except Exception:
        print("parking")
    store.park(record)

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    handle(record)
    consumer.commit(message=record, asynchronous=False)
