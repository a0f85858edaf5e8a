# verdict: at-least-once
import logging
import time

import ledger
from confluent_kafka import Consumer


def save(record):
    while True:
        try:
            return ledger.save(record.value())
        except Exception:
            time.sleep(1)


def save_or_raise(record):
    failures = []
    try:
        save(record)
    except Exception as error:
        failures.append(error)
    if failures:
        raise failures[0]


consumer = Consumer({"group.id": "billing", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    try:
        save_or_raise(record)
    except Exception:
        try:
            ledger.park(record.key(), record.value())
        except Exception:
            logging.exception("not parked")
    consumer.commit(record, asynchronous=False)
