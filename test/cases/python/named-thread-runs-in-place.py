# expect: unawaited-handler
# fixed: at-least-once
from threading import Thread
from confluent_kafka import Consumer
from db import store

consumer = Consumer({"group.id": "g", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
while True:
    m = consumer.poll(1.0)
    if m is None:
        continue
    t = Thread(target=store.save, args=(m.value(),), daemon=True)
    t.start()
    consumer.commit(message=m, asynchronous=False)
