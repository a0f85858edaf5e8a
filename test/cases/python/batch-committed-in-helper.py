# expect: batch-committed-early
# fixed: at-least-once
from kafka import KafkaConsumer
from db import store

def handle(consumer, m):
    store.save(m.value)
    consumer.commit()

def main():
    consumer = KafkaConsumer("orders", group_id="g", auto_offset_reset="earliest", enable_auto_commit=False)
    while True:
        for tp, records in consumer.poll(1000).items():
            for m in records:
                handle(consumer, m)
