# verdict: at-least-once
# clean
from acme import store
from faststream import AckPolicy, BaseMiddleware
from faststream.kafka import KafkaBroker

class Timing(BaseMiddleware):
    async def consume_scope(self, call_next, msg):
        return await super().consume_scope(call_next, msg)

    async def after_processed(self, exc_type, exc_val, exc_tb):
        return await super().after_processed(exc_type, exc_val, exc_tb)


broker = KafkaBroker("kafka:9092", middlewares=(Timing,))


@broker.subscriber("orders", group_id="billing", auto_offset_reset="earliest", ack_policy=AckPolicy.NACK_ON_ERROR)
async def on_order(order: dict):
    await store.save(order)
