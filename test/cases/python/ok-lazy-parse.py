# verdict: at-least-once
# clean
import json

from confluent_kafka import Consumer


def run(store):
    consumer = Consumer({"group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False})
    consumer.subscribe(["orders"])
    while True:
        batch = consumer.consume(100, 1.0)
        rows = (json.loads(message.value()) for message in batch)
        store.save_all(rows)
        consumer.commit(asynchronous=False)
