# verdict: no-guarantee
# expect: failure-skips-record
from confluent_kafka import Consumer


def checked(payload):
    if not payload:
        raise ValueError("empty")
    return payload


def run(table):
    consumer = Consumer({"bootstrap.servers": "kafka:9092", "group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False})
    consumer.subscribe(["orders"])
    rows = []
    while True:
        msg = consumer.poll(1.0)  # <- no-guarantee
        if msg is None:
            continue
        try:
            rows.append(checked(msg.value()))
        except ValueError:
            consumer.commit()  # <- failure-skips-record
        if len(rows) >= 500:
            table.upsert(rows)
            rows.clear()
            consumer.commit()
