# verdict: at-least-once
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

import ledger
from confluent_kafka import Consumer


def save(record):
    while True:
        try:
            return ledger.save(record.value())
        except Exception:
            time.sleep(1)


pool = ThreadPoolExecutor(4)
consumer = Consumer({"group.id": "billing", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    tasks = [pool.submit(save, record) for record in consumer.consume(100, 1.0)]
    for _ in as_completed(tasks):
        print("one more is saved")
    consumer.commit(asynchronous=False)
