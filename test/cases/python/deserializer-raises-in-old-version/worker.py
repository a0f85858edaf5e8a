# verdict: unknown
import json

import ledger
from kafka import KafkaConsumer

consumer = KafkaConsumer(
    "payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest", value_deserializer=json.loads
)
while True:
    try:
        batches = consumer.poll(1000)
    except ValueError:
        continue
    for records in batches.values():
        for record in records:
            ledger.save(record.value)
    consumer.commit()
