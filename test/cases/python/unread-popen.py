# verdict: at-most-once
# expect: unawaited-handler
import subprocess
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
for record in consumer:
    subprocess.Popen(["book", record.value])
    consumer.commit()
