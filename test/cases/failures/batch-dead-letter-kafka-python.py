# verdict: no-guarantee
# expect: failure-skips-record
# fixed: at-least-once
import logging
from kafka import KafkaConsumer
from depot import store

consumer = KafkaConsumer("parcels", bootstrap_servers="kafka:9092", group_id="depot", auto_offset_reset="earliest", enable_auto_commit=False)
while True:
    records = consumer.poll(timeout_ms=1000)
    try:
        store.save_all(records)
    except Exception:
        logging.exception("The batch failed")
    consumer.commit()
