# verdict: at-least-once
# expect: retries-exhausted-skip@info
from acme import store
from faststream.kafka import KafkaBroker

broker = KafkaBroker("kafka:9092")


@broker.subscriber("orders", group_id="billing", auto_offset_reset="earliest", auto_commit=False, retry=3)
async def on_order(order: dict):
    await store.save(order)
