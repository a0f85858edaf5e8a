# expect: producer-not-drained@warning
# fixed
from confluent_kafka import Producer


class Readings:
    def __init__(self):
        self._producer = Producer({"enable.idempotence": True})

    def publish(self, reading):
        self._producer.produce("readings", reading)

    def close(self):
        self._producer.flush()
