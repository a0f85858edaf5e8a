# verdict: at-least-once
# clean
from confluent_kafka import Consumer
from shop import store
# oncewise: best-effort
def notify(record):
    try:
        store.notify(record.value())
    except Exception:
        print("not sent")

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    store.save(record.value())
    notify(record)
    consumer.commit(message=record, asynchronous=False)
