# verdict: at-least-once
# forbid: failure-skips-record
import json
from kafka import KafkaConsumer
def load(db):
    consumer = KafkaConsumer("views", group_id="etl", auto_offset_reset="earliest", enable_auto_commit=False)
    batch = []
    for message in consumer:
        try:
            rows = []
            for item in json.loads(message.value)["items"]:
                rows.append(item)
            batch.extend(rows)
        except ValueError:
            print("bad payload")
        if len(batch) > 100:
            db.insert(batch)
            batch = []
            consumer.commit()
