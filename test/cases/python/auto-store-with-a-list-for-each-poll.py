# verdict: no-guarantee
# expect: auto-offset-store
# fixed: at-least-once
import json
from confluent_kafka import Consumer
from depot import store

consumer = Consumer({"group.id": "depot", "auto.offset.reset": "earliest", "enable.auto.commit": True})
consumer.subscribe(["parcels"])
while True:
    records = consumer.consume(num_messages=50, timeout=1)
    parcels = []
    for record in records:
        parcels.append(json.loads(record.value()))
    if parcels:
        store.save_all(parcels)
