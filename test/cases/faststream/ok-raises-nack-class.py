# verdict: at-least-once
# clean
from acme import store
from faststream import AckPolicy
from faststream.exceptions import NackMessage
from faststream.kafka import KafkaBroker

broker = KafkaBroker("kafka:9092")


@broker.subscriber("orders", group_id="billing", auto_offset_reset="earliest", ack_policy=AckPolicy.ACK)
async def on_order(order: dict):
    try:
        await store.save(order)
    except Exception:
        raise NackMessage
