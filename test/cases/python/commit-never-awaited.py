# verdict: untracked
# expect: offset-never-committed
from aiokafka import AIOKafkaConsumer


async def run(depot):
    consumer = AIOKafkaConsumer("orders", group_id="billing", auto_offset_reset="earliest", enable_auto_commit=False)
    await consumer.start()
    async for order in consumer:  # <- untracked, offset-never-committed
        await depot.ship(order.value)
        consumer.commit()
