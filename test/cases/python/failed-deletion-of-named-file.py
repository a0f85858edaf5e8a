# verdict: no-guarantee
# expect: failure-skips-record
import os

from kafka import KafkaConsumer

consumer = KafkaConsumer("erasures", group_id="eraser", enable_auto_commit=False, auto_offset_reset="earliest")
for message in consumer:
    try:
        os.remove(os.path.join("/srv/templates", message.value))
    except OSError:
        print("failed")
    consumer.commit()
