# verdict: at-most-once
# expect: unawaited-handler
from google.cloud import pubsub_v1
from kafka import KafkaConsumer

publisher = pubsub_v1.PublisherClient()
consumer = KafkaConsumer("payments", group_id="bridge", enable_auto_commit=False, auto_offset_reset="earliest")
for message in consumer:
    publisher.publish("payments", message.value)
    consumer.commit()
