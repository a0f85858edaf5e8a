# verdict: unknown
from kafka import KafkaConsumer, KafkaProducer

consumer = KafkaConsumer("orders", group_id="g", auto_offset_reset="earliest", enable_auto_commit=False)
producer = KafkaProducer()
for record in consumer:
    producer.send_later("invoices", record.value)
    consumer.commit()
