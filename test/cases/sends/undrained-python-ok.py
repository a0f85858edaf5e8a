# forbid: producer-not-drained
import threading

from confluent_kafka import Producer


class Readings:
    def __init__(self):
        self._producer = Producer({"enable.idempotence": True})
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        while True:
            self._producer.poll(0.1)

    def publish(self, reading):
        self._producer.produce("readings", reading)
