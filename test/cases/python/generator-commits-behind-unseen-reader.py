# verdict: unknown
# clean
from elasticsearch import helpers

from confluent_kafka import Consumer


def run(store):
    consumer = Consumer({"group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False})
    consumer.subscribe(["orders"])
    def values():
        while True:
            message = consumer.poll(1.0)
            if message is None or message.error():
                continue
            yield message.value()
            consumer.commit(message)

    helpers.bulk(store, values())
