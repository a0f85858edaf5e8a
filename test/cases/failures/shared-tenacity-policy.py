# verdict: at-least-once
# expect: retries-exhausted-skip
from confluent_kafka import Consumer
from shop import store
from tenacity import retry, stop_after_attempt

patiently = retry(stop=stop_after_attempt(5))


@patiently
def save(order):
    store.save(order)

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    try:
        save(record.value())
    except Exception:
        print("giving up")
    consumer.commit(message=record, asynchronous=False)
