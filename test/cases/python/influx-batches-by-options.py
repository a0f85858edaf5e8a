# verdict: at-most-once
# expect: unawaited-handler
from influxdb_client import InfluxDBClient, WriteOptions
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
writer = InfluxDBClient.from_env_properties().write_api(write_options=WriteOptions(batch_size=500))
for record in consumer:
    writer.write(bucket="payments", record=record.value)
    consumer.commit()
