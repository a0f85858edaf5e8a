# verdict: at-least-once
# clean
import logging
from confluent_kafka import Consumer, Producer

log = logging.getLogger(__name__)
consumer = Consumer({"group.id": "depot", "enable.auto.commit": False, "auto.offset.reset": "earliest"})
producer = Producer({"enable.idempotence": True})
failures = []


def report(error, message):
    if error is not None:
        log.error("not delivered to %s: %s", message.topic(), error)
        failures.append(error)


consumer.subscribe(["parcels"])
while True:
    record = consumer.poll(1.0)
    if record is None or record.error():
        continue
    producer.produce("copies", record.value(), on_delivery=report)
    producer.flush()
    if failures:
        raise RuntimeError(failures[0])
    consumer.commit(record, asynchronous=False)
