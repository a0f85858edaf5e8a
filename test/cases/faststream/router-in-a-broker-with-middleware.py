# verdict: no-guarantee
# expect: failure-skips-record
from acme import store
from faststream import AckPolicy, ExceptionMiddleware
from faststream.kafka import KafkaBroker, KafkaRouter

router = KafkaRouter()


async def on_order(order: dict):
    await store.save(order)


router.subscriber("orders", group_id="billing", auto_offset_reset="earliest", ack_policy=AckPolicy.NACK_ON_ERROR)(on_order)
broker = KafkaBroker(middlewares=[ExceptionMiddleware(handlers={Exception: lambda error: print(error)})])
broker.include_router(router)
