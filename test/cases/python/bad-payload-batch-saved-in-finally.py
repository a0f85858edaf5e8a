# verdict: at-least-once
# forbid: failure-skips-record
import json
from kafka import KafkaConsumer
consumer = KafkaConsumer("views", group_id="etl", auto_offset_reset="earliest", enable_auto_commit=False)
def load(db):
    while True:
        try:
            batch = []
            try:
                for message in consumer:
                    batch.append(json.loads(message.value))
                    if len(batch) > 100:
                        break
            finally:
                db.insert(batch)
                consumer.commit()
        except ValueError:
            print("bad")
