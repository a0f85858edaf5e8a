# expect: failure-skips-record
# fixed: at-least-once
import json

from kafka import KafkaConsumer
from storage import store

consumer = KafkaConsumer(
    "orders",
    bootstrap_servers="kafka:9092",
    group_id="billing",
    auto_offset_reset="earliest",
    value_deserializer=lambda data: json.loads(data.decode("utf-8")),
)
try:
    for record in consumer:
        try:
            store.save(record.value)
        except Exception as error:
            print(error)
finally:
    consumer.close()
