# verdict: at-least-once
# clean
import subprocess
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
for record in consumer:
    child = subprocess.Popen(["book", record.value])
    if child.wait() != 0:
        raise RuntimeError("not booked")
    consumer.commit()
