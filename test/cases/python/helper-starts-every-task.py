# verdict: at-most-once
# expect: unawaited-handler, output-not-confirmed
import asyncio
import asyncpg
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer


def in_background(work):
    return asyncio.create_task(work)


async def announce(producer, record):
    await producer.send_and_wait("seen", record.value)


async def handle(pool, producer, record):
    in_background(announce(producer, record))
    await pool.execute("insert into orders values ($1) on conflict do nothing", record.value)


async def main():
    pool = await asyncpg.create_pool()
    producer = AIOKafkaProducer()
    consumer = AIOKafkaConsumer("orders", group_id="g", auto_offset_reset="earliest", enable_auto_commit=False)
    async for record in consumer:
        in_background(handle(pool, producer, record))
        await consumer.commit()
