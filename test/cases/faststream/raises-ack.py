# verdict: no-guarantee
# expect: failure-skips-record
from acme import store
from faststream import AckPolicy
from faststream.exceptions import AckMessage
from faststream.kafka import KafkaBroker

broker = KafkaBroker("kafka:9092")


@broker.subscriber("orders", group_id="billing", auto_offset_reset="earliest", ack_policy=AckPolicy.NACK_ON_ERROR)
async def on_order(order: dict):
    try:
        await store.save(order)
    except Exception:
        raise AckMessage()
