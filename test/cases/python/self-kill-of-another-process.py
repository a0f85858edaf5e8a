# verdict: no-guarantee
# expect: failure-skips-record
import os
import signal
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
for record in consumer:
    try:
        ledger.save(record.value)
    except Exception:
        os.kill(renderer.pid, signal.SIGKILL)
    consumer.commit()
