# verdict: at-least-once
# expect: in-memory-dedup
from kafka import KafkaConsumer


def run(depot):
    seen = set()
    for order in KafkaConsumer("orders", group_id="billing", auto_offset_reset="earliest"):  # <- at-least-once
        if order.value["event_id"] in seen:  # <- in-memory-dedup
            continue
        depot.ship(order.value)
        seen.add(order.value["event_id"])
