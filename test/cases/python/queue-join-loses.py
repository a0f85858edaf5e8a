# verdict: no-guarantee
import logging
import queue
import threading

from acme_storage import store
from confluent_kafka import Consumer, KafkaException

log = logging.getLogger("invoices")

CONFIG = {
    "bootstrap.servers": "localhost:9092",
    "group.id": "invoices-writer",
    "enable.auto.commit": False,
    "auto.offset.reset": "earliest",
}


class WriterPool:
    def __init__(self, size):
        self.jobs = queue.Queue(maxsize=200)
        self.errors = []
        for _ in range(size):
            threading.Thread(target=self._work, daemon=True).start()

    def _work(self):
        while True:
            key, value = self.jobs.get()
            try:
                store.save(key, value)
            except Exception as exc:
                self.errors.append(exc)
            finally:
                self.jobs.task_done()

    def submit(self, key, value):
        self.jobs.put((key, value))

    def drain(self):
        if self.errors:
            raise self.errors[0]
        self.jobs.join()


def main():
    pool = WriterPool(4)
    consumer = Consumer(CONFIG)
    consumer.subscribe(["invoices"])
    try:
        while True:
            messages = consumer.consume(num_messages=100, timeout=0.5)
            for msg in messages:
                if msg.error():
                    raise KafkaException(msg.error())
                pool.submit(msg.key(), msg.value())
            if messages:
                pool.drain()
                consumer.commit(asynchronous=False)
    finally:
        consumer.close()


if __name__ == "__main__":
    main()
