# verdict: at-least-once
# expect: implicit-offset-reset
# fixed: at-least-once
import os

import kafka

SETTINGS = dict(bootstrap_servers=os.environ["BROKERS"], group_id=os.getenv("GROUP"))


def run(depot):
    for order in kafka.KafkaConsumer("orders", **SETTINGS):  # <- at-least-once, implicit-offset-reset
        depot.ship(order.value)
