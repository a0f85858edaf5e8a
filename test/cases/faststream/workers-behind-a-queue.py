# verdict: at-most-once
# expect: auto-offset-store
from acme import store
from faststream.kafka import KafkaBroker

broker = KafkaBroker("kafka:9092")


@broker.subscriber("orders", group_id="billing", auto_offset_reset="earliest", max_workers=4)
async def on_order(order: dict):
    await store.save(order)
