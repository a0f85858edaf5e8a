# verdict: no-guarantee
# expect: failure-skips-record
from confluent_kafka import Consumer
from shop import store
import requests

consumer = Consumer({"group.id": "orders", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    response = requests.post("http://orders", data=record.value())
    try:
        response.raise_for_status()
    except requests.HTTPError:
        print("refused")
    consumer.commit(message=record, asynchronous=False)
