# verdict: at-least-once
# clean
import json
import logging

import requests
from confluent_kafka import Consumer
from glom import assign, glom

consumer = Consumer({"group.id": "depot", "enable.auto.commit": False, "auto.offset.reset": "earliest"})
consumer.subscribe(["parcels"])
while True:
    record = consumer.poll(1.0)
    if record is None or record.error():
        continue
    parcel = json.loads(record.value())
    try:
        assign(parcel, "address.city", glom(parcel, "address.town"))
    except Exception as error:
        logging.warning("no city: %s", error)
    requests.put("http://depot/parcels", json=parcel).raise_for_status()
    consumer.commit(record, asynchronous=False)
