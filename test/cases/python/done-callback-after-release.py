# verdict: at-most-once
# expect: unawaited-handler
import asyncio
import logging

from aiokafka import AIOKafkaConsumer

slots = asyncio.Semaphore(10)


def report(task):
    try:
        task.result()
    except Exception as error:
        logging.exception(error)


def start(coroutine):
    task = asyncio.create_task(coroutine)
    task.add_done_callback(report)
    return task


async def handle(db, message):
    try:
        await db.save(message.value)
    finally:
        slots.release()


async def run(db):
    consumer = AIOKafkaConsumer("payments", group_id="ledger", enable_auto_commit=False, auto_offset_reset="earliest")
    await consumer.start()
    async for message in consumer:
        await slots.acquire()
        start(handle(db, message))
        await consumer.commit()
