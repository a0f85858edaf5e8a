# verdict: no-guarantee
# expect: failure-skips-record
import json

import backoff
from kafka import KafkaConsumer

consumer = KafkaConsumer("views", group_id="etl", auto_offset_reset="earliest", enable_auto_commit=False)


@backoff.on_exception(backoff.expo, ValueError)
def load(warehouse):
    batch = []
    for message in consumer:
        batch.append(json.loads(message.value))
        if len(batch) > 100:
            warehouse.insert(batch)
            batch = []
            consumer.commit()
