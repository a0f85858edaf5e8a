# verdict: at-least-once
import ledger
from confluent_kafka import Consumer

consumer = Consumer({"group.id": "billing", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    batch = consumer.consume(500)
    ledger.save_all(batch[:100])
    ledger.save_all(batch[100:])
    consumer.commit(asynchronous=False)
