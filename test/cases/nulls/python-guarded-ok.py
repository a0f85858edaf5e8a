# forbid: null-record-field
import json

from confluent_kafka import Consumer

import store

consumer = Consumer({"group.id": "gates", "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["gates"])
while True:
    message = consumer.poll(1.0)
    if message is None or message.error():
        continue
    key = message.key().decode() if message.key() else None
    store.upsert(key, json.loads(message.value()))
    consumer.commit(message=message, asynchronous=False)
