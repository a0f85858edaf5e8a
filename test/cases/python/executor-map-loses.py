# verdict: no-guarantee
import logging
from concurrent.futures import ThreadPoolExecutor

from acme_storage import store
from confluent_kafka import Consumer, KafkaException

log = logging.getLogger("orders")

CONFIG = {
    "bootstrap.servers": "localhost:9092",
    "group.id": "orders-writer",
    "enable.auto.commit": False,
    "auto.offset.reset": "earliest",
}


def write(msg):
    if msg.error():
        raise KafkaException(msg.error())
    store.save(msg.key(), msg.value())
    return msg.offset()


def main():
    consumer = Consumer(CONFIG)
    consumer.subscribe(["orders"])
    try:
        while True:
            messages = consumer.consume(num_messages=100, timeout=0.5)
            if not messages:
                continue
            with ThreadPoolExecutor(max_workers=4) as pool:
                offsets = pool.map(write, messages)
            consumer.commit(asynchronous=False)
            log.debug("batch done: %s", offsets)
    finally:
        consumer.close()


if __name__ == "__main__":
    main()
