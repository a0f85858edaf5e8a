# verdict: at-most-once
# expect: unawaited-handler
import asyncpg
from aiokafka import AIOKafkaConsumer


async def main():
    database = await asyncpg.connect()
    consumer = AIOKafkaConsumer("orders", group_id="orders", enable_auto_commit=False, auto_offset_reset="earliest")
    await consumer.start()
    async for record in consumer:
        database.execute("insert into orders values ($1) on conflict do nothing", record.value)
        await consumer.commit()
