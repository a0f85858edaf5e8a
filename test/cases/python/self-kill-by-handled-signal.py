# verdict: unknown
import os
import signal
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
signal.signal(signal.SIGTERM, lambda *_: print('stopping'))
for record in consumer:
    try:
        ledger.save(record.value)
    except Exception:
        os.kill(os.getpid(), signal.SIGTERM)
    consumer.commit()
