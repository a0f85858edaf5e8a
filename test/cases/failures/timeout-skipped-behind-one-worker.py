# verdict: unknown
import logging
import queue
import threading
import time
from concurrent.futures import Future

import ledger
from confluent_kafka import Consumer

jobs = queue.Queue()


def save(record):
    while True:
        try:
            return ledger.save(record.value())
        except Exception:
            time.sleep(1)


def run_jobs():
    while True:
        record, done = jobs.get()
        save(record)
        done.set_result(None)


threading.Thread(target=run_jobs, daemon=True).start()
consumer = Consumer({"group.id": "billing", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    done = Future()
    jobs.put((record, done))
    try:
        done.result(timeout=5)
        consumer.commit(record, asynchronous=False)
    except TimeoutError:
        logging.warning("the ledger is slow")
