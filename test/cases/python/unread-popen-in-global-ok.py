# verdict: at-least-once
# clean
import subprocess
from kafka import KafkaConsumer

child = None


def book(payment):
    global child
    child = subprocess.Popen(["book", payment])


consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
for record in consumer:
    book(record.value)
    if child.wait() != 0:
        raise RuntimeError("not booked")
    consumer.commit()
