# expect: consumer-dies-silently@warning
import asyncio
import logging

from aiokafka import AIOKafkaConsumer

import store


async def follow():
    consumer = AIOKafkaConsumer("gates", group_id="gates", auto_offset_reset="earliest", enable_auto_commit=False)
    await consumer.start()
    try:
        while True:
            message = await consumer.getone()
            await store.upsert(message.value)
            await consumer.commit()
    except Exception as failure:
        logging.error("stopped: %s", failure)
    finally:
        await consumer.stop()


async def on_startup():
    asyncio.create_task(follow())
