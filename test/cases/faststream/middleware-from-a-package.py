# verdict: unknown
# clean
from acme import AcmeMiddleware, store
from faststream import AckPolicy
from faststream.kafka import KafkaBroker

broker = KafkaBroker("kafka:9092", middlewares=[AcmeMiddleware])


@broker.subscriber("orders", group_id="billing", auto_offset_reset="earliest", ack_policy=AckPolicy.NACK_ON_ERROR)
async def on_order(order: dict):
    await store.save(order)
