# verdict: at-least-once
# expect: partial-batch-commit
# fixed: at-least-once
from confluent_kafka import Consumer


def run(depot):
    consumer = Consumer({"bootstrap.servers": "kafka:9092", "group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False})
    consumer.subscribe(["orders"])
    while True:
        orders = consumer.consume(num_messages=100, timeout=1.0)  # <- at-least-once
        if not orders:
            continue
        depot.ship_all([order.value() for order in orders])
        consumer.commit(message=orders[-1], asynchronous=False)  # <- partial-batch-commit
