# verdict: at-most-once
# expect: unawaited-handler
from subprocess import Popen
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
for record in consumer:
    child = Popen(["book", record.value])
    consumer.commit()
