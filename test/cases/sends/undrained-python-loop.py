# expect: producer-not-drained@warning
# fixed
from confluent_kafka import Producer


def main(sensor, report):
    producer = Producer({"enable.idempotence": True})
    try:
        while True:
            producer.produce("readings", sensor.read(), on_delivery=report)
    finally:
        producer.flush()
