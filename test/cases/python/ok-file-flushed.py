# verdict: at-least-once
# clean
from confluent_kafka import Consumer


def run(store):
    consumer = Consumer({"group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False})
    consumer.subscribe(["orders"])
    with open("orders.log", "ab") as out:
        while True:
            message = consumer.poll(1.0)
            if message is None or message.error():
                continue
            out.write(message.value())
            out.flush()
            consumer.commit(message)
