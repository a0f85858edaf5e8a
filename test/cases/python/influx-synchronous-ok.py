# verdict: at-least-once
# clean
from influxdb_client import InfluxDBClient
from influxdb_client.client.write_api import SYNCHRONOUS
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
writer = InfluxDBClient.from_env_properties().write_api(write_options=SYNCHRONOUS)
for record in consumer:
    writer.write(bucket="payments", record=record.value)
    consumer.commit()
