# verdict: at-least-once
import queue
import threading
import time

import ledger
from confluent_kafka import Consumer


def save(record):
    while True:
        try:
            return ledger.save(record.value())
        except Exception:
            time.sleep(1)


def save_all(batch):
    jobs = queue.Queue()

    def work():
        while True:
            try:
                record = jobs.get_nowait()
            except queue.Empty:
                return
            if record.value() is not None:
                save(record)
            jobs.task_done()

    for record in batch:
        jobs.put(record)
    for _ in range(4):
        threading.Thread(target=work, daemon=True).start()
    jobs.join()


consumer = Consumer({"group.id": "billing", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    save_all(consumer.consume(100, 1.0))
    consumer.commit(asynchronous=False)
