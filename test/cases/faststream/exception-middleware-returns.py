# verdict: no-guarantee
# expect: failure-skips-record
from acme import store
from faststream import AckPolicy, ExceptionMiddleware
from faststream.kafka import KafkaBroker

errors = ExceptionMiddleware()


@errors.add_handler(Exception)
async def log(error):
    print(error)


broker = KafkaBroker("kafka:9092", middlewares=[errors])


@broker.subscriber("orders", group_id="billing", auto_offset_reset="earliest", ack_policy=AckPolicy.NACK_ON_ERROR)
async def on_order(order: dict):
    await store.save(order)
