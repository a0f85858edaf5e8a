# verdict: unknown
import ledger
from confluent_kafka import Consumer

consumer = Consumer({"group.id": "billing", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    batch = consumer.consume(500)
    for message in batch[:100]:
        ledger.save(message.value())
    consumer.commit(asynchronous=False)
