# verdict: no-guarantee
# expect: failure-skips-record
from confluent_kafka import Consumer
from shop import store

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    try:
        store.save(record.value())
    except TimeoutError:
        print("slow")
    consumer.commit(message=record, asynchronous=False)
