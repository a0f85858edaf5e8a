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
    line = ""
    for name, value in record.headers():
        line += name + "=" + value.decode()
    if record.key() is not None:
        store.save(line)
    consumer.commit(message=record, asynchronous=False)
