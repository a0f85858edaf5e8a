# verdict: no-guarantee
# expect: failure-skips-record
from google.cloud import bigquery
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
client = bigquery.Client()
for record in consumer:
    errors = client.insert_rows("shop.payments", [record.value])
    consumer.commit()
