# verdict: unknown
from influxdb_client import InfluxDBClient
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
client = InfluxDBClient.from_env_properties()
for record in consumer:
    with client.write_api() as writer:
        writer.write(bucket="payments", record=record.value)
    consumer.commit()
