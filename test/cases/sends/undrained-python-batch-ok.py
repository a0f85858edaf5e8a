# forbid: producer-not-drained
from confluent_kafka import Producer

producer = Producer({"enable.idempotence": True})


def upload(readings, report):
    for reading in readings:
        producer.produce("readings", reading, on_delivery=report)
    producer.flush()
