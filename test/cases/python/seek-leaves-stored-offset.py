# verdict: no-guarantee
# expect: failure-skips-record
import threading

from confluent_kafka import Consumer, TopicPartition

stopping = threading.Event()


def run(store):
    consumer = Consumer({"group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False})
    consumer.subscribe(["orders"])
    try:
        while True:
            message = consumer.poll(1.0)
            if message is None or message.error():
                continue
            try:
                store.save(message.value())
                consumer.commit(message)
            except Exception:
                consumer.seek(TopicPartition(message.topic(), message.partition(), message.offset()))
                if stopping.is_set():
                    break
    finally:
        consumer.commit(asynchronous=False)
