# verdict: no-guarantee
from concurrent import futures

from acme_storage import store
from confluent_kafka import Consumer, TopicPartition


def main():
    consumer = Consumer({"group.id": "orders", "enable.auto.commit": False, "auto.offset.reset": "earliest"})
    consumer.subscribe(["orders"])
    pool = futures.ThreadPoolExecutor(4)
    while True:
        tasks = [pool.submit(store.save, record.value()) for record in consumer.consume(100, 1.0)]
        try:
            for task in futures.as_completed(tasks, timeout=10):
                task.result()
        except TimeoutError:
            print("still running")
        consumer.commit(asynchronous=False)
