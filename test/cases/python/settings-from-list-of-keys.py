# verdict: at-least-once
# expect: implicit-offset-reset
import os

from confluent_kafka import Consumer

KEYS = ["bootstrap.servers", "group.id"]


def settings():
    config = {"enable.auto.commit": False}
    for key in KEYS:
        config[key] = os.environ["KAFKA_" + key.upper().replace(".", "_")]
    return config


def run(db):
    consumer = Consumer(settings())
    consumer.subscribe(["payments"])
    while True:
        message = consumer.poll(1)
        if message is None or message.error():
            continue
        db.save(message.value())
        consumer.commit(message)
