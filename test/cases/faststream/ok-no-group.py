# verdict: untracked
# clean
from acme import store
from faststream.kafka import KafkaBroker

broker = KafkaBroker("kafka:9092")


@broker.subscriber("orders", auto_offset_reset="earliest")
async def on_order(order: dict):
    await store.save(order)
