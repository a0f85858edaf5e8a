# verdict: at-least-once
# clean
import jq
from confluent_kafka import Consumer
from depot import store


def pick(expression, text):
    try:
        return jq.first(expression, text=text)
    except Exception:
        return None


consumer = Consumer({"group.id": "depot", "enable.auto.commit": False, "auto.offset.reset": "earliest"})
consumer.subscribe(["parcels"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    store.save({"town": pick(".town", record.value())})
    consumer.commit(record)
