# verdict: no-guarantee
# expect: failure-skips-record
from acme import store
from faststream import AckPolicy
from faststream.kafka import KafkaBroker, KafkaMessage

broker = KafkaBroker("kafka:9092")


@broker.subscriber("orders", group_id="billing", auto_offset_reset="earliest", ack_policy=AckPolicy.MANUAL)
async def on_order(order: dict, message: KafkaMessage):
    await store.save(order)
    await message.ack()
