# verdict: no-guarantee
# expect: failure-skips-record
from acme import store
from faststream import AckPolicy, BaseMiddleware
from faststream.kafka import KafkaBroker

class Quiet(BaseMiddleware):
    async def after_processed(self, exc_type, exc_val, exc_tb):
        return True


broker = KafkaBroker("kafka:9092", middlewares=(Quiet,))


@broker.subscriber("orders", group_id="billing", auto_offset_reset="earliest", ack_policy=AckPolicy.NACK_ON_ERROR)
async def on_order(order: dict):
    await store.save(order)
