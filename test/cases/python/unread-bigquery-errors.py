# verdict: no-guarantee
# expect: failure-skips-record
from google.cloud import bigquery
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
client = bigquery.Client()
for record in consumer:
    client.insert_rows_json("shop.payments", [record.value])
    consumer.commit()
