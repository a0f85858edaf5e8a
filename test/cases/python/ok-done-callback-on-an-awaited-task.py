# verdict: at-least-once
# clean
import asyncio
from aiokafka import AIOKafkaConsumer
tasks = set()
def done(task):
    tasks.discard(task)
    if task.exception():
        alerts.report(task.exception())
async def handle(value):
    await store.save(value)
async def main():
    consumer = AIOKafkaConsumer("t", group_id="g", enable_auto_commit=False, auto_offset_reset="earliest")
    await consumer.start()
    try:
        async for message in consumer:
            task = asyncio.create_task(handle(message.value))
            tasks.add(task)
            task.add_done_callback(done)
            await task
            await consumer.commit()
    finally:
        await consumer.stop()
