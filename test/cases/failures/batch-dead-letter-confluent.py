# verdict: no-guarantee
# expect: failure-skips-record
# fixed: at-least-once
import logging
from confluent_kafka import Consumer
from depot import store

config = {"bootstrap.servers": "kafka:9092", "group.id": "depot", "auto.offset.reset": "earliest", "enable.auto.commit": False}
consumer = Consumer(config)
consumer.subscribe(["parcels"])
while True:
    records = consumer.consume(num_messages=50, timeout=1)
    if not records:
        continue
    try:
        store.save_all([record.value() for record in records])
    except Exception:
        logging.exception("The batch failed")
    consumer.commit(asynchronous=False)
