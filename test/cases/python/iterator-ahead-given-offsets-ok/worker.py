# verdict: at-least-once
# clean
import ledger
from kafka import KafkaConsumer, OffsetAndMetadata, TopicPartition

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
for record in consumer:
    ledger.save(record.value)
    consumer.commit({TopicPartition(record.topic, record.partition): OffsetAndMetadata(record.offset + 1, "")})
