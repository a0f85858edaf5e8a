# verdict: no-guarantee
# expect: failure-skips-record
from typing import Annotated
from acme import store
from faststream import AckPolicy, Depends
from faststream.kafka import KafkaBroker

class Ledger:
    async def record(self, order):
        try:
            await store.save(order)
        except Exception:
            print("failed")


broker = KafkaBroker("kafka:9092")


@broker.subscriber("orders", group_id="billing", auto_offset_reset="earliest", ack_policy=AckPolicy.NACK_ON_ERROR)
async def on_order(ledger: Annotated[Ledger, Depends(Ledger)], order: dict):
    await ledger.record(order)
