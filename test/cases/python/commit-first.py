# verdict: at-most-once
# expect: commit-before-handler
# fixed: at-least-once
from kafka import KafkaConsumer

consumer = KafkaConsumer("orders", group_id="billing", auto_offset_reset="earliest", enable_auto_commit=False)


def run(depot):
    for order in consumer:  # <- at-most-once
        consumer.commit()  # <- commit-before-handler
        depot.ship(order.value)
