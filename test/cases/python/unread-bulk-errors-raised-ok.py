# verdict: at-least-once
# clean
from elasticsearch import Elasticsearch, helpers
from kafka import KafkaConsumer

consumer = KafkaConsumer("payments", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
search = Elasticsearch()
for record in consumer:
    _, errors = helpers.bulk(search, [record.value], raise_on_error=False)
    if errors:
        raise RuntimeError(errors)
    consumer.commit()
