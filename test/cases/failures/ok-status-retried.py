# verdict: at-least-once
# clean
from confluent_kafka import Consumer
from shop import store
import requests

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    for attempt in range(3):
        response = requests.post("http://orders", data=record.value())
        if response.status_code < 500:
            break
    else:
        raise RuntimeError("refused")
    consumer.commit(message=record, asynchronous=False)
