# verdict: no-guarantee
import threading

import ledger
from confluent_kafka import Consumer

consumer = Consumer({"group.id": "billing", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    record = consumer.poll(1.0)
    if record is None:
        continue
    thread = threading.Thread(target=lambda: ledger.save(record.key(), record.value()))
    thread.start()
    thread.join(timeout=5)
    if thread.is_alive():
        raise TimeoutError("the ledger is slow")
    ledger.index(record.key(), record.value())
    consumer.commit(record, asynchronous=False)
