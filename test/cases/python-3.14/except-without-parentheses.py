# verdict: no-guarantee
# expect: failure-skips-record
import logging
from confluent_kafka import Consumer
from somedb import store


def main():
    consumer = Consumer({"group.id": "g", "auto.offset.reset": "earliest", "enable.auto.commit": False})
    consumer.subscribe(["orders"])
    while True:
        r = consumer.poll(1.0)
        if r is None:
            continue
        try:
            store.save(r.value())
        except KeyError, ConnectionError:
            logging.exception("x")
        consumer.commit(message=r, asynchronous=False)

main()
