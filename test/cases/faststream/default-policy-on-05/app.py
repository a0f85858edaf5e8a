# verdict: no-guarantee
# expect: auto-offset-store
# fixed: at-least-once
from acme import store
from faststream.kafka import KafkaBroker

broker = KafkaBroker("kafka:9092")


@broker.subscriber("orders", group_id="billing", auto_offset_reset="earliest")
async def on_order(order: dict):
    await store.save(order)
