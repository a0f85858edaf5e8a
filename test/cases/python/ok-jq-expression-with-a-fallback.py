# verdict: at-least-once
# clean
import json
import logging
import pyjq
from confluent_kafka import Consumer
from depot import store


def pick(expression, parcel):
    try:
        return pyjq.first(expression, parcel)
    except Exception:
        logging.warning("The expression does not fit")
        return None


consumer = Consumer({"group.id": "depot", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["parcels"])
while True:
    record = consumer.poll(1)
    if record is None:
        continue
    parcel = json.loads(record.value())
    if pick(".isUrgent", parcel):
        store.save(parcel)
    consumer.commit(message=record, asynchronous=False)
