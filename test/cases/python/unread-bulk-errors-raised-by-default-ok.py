# verdict: at-least-once
# clean
from elasticsearch import Elasticsearch
from elasticsearch.helpers import bulk
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
search = Elasticsearch()
for record in consumer:
    bulk(search, [record.value])
    consumer.commit()
