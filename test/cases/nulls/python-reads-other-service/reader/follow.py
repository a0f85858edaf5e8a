# expect: null-record-field@warning
import json

from confluent_kafka import Consumer

import store

consumer = Consumer({"group.id": "gates", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["gates"])
while True:
    message = consumer.poll(1.0)
    if message is None or message.error():
        continue
    store.upsert(message.key().decode(), message.value())
    consumer.commit(message=message, asynchronous=False)
