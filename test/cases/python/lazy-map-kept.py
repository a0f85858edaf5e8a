# verdict: unknown
# clean
from confluent_kafka import Consumer


def run(store):
    consumer = Consumer({"group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False})
    consumer.subscribe(["orders"])
    while True:
        batch = consumer.consume(100, 1.0)
        saved = map(store.save, batch)
        consumer.commit(asynchronous=False)
