# verdict: unknown
import ledger
from confluent_kafka import Consumer


def save_all(messages):
    for message in messages:
        yield ledger.save(message.value())


consumer = Consumer({"group.id": "billing", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    batch = consumer.consume(500)
    save_all(batch)
    consumer.commit(asynchronous=False)
