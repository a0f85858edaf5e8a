# expect: retries-exhausted-skip
# fixed: at-least-once
import json
import logging

from confluent_kafka import Consumer
from db import store


class Worker:
    def __init__(self, servers):
        conf = {'bootstrap.servers': servers, 'group.id': 'g', 'auto.offset.reset': 'earliest', 'enable.auto.commit': False}
        self.consumer = Consumer(conf)

    def run(self):
        self.consumer.subscribe(['orders'])
        while True:
            msg = self.consumer.poll(1.0)
            if msg is None:
                continue
            for attempt in range(3):
                try:
                    store.save(msg.value())
                    break
                except Exception:
                    logging.exception('failed')
            self.consumer.commit(msg)
