# expect: output-not-confirmed
import asyncio

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer


class Writer:
    def __init__(self):
        self.client = AIOKafkaProducer(enable_idempotence=True)

    async def send_one(self, body):
        await self.client.send_and_wait("results", value=body)

    def send(self, body, loop=None):
        return asyncio.ensure_future(self.send_one(body), loop=loop)


def announce(writer, body):
    writer.send(body)


async def main():
    writer = Writer()
    consumer = AIOKafkaConsumer("jobs", group_id="jobs", auto_offset_reset="earliest", enable_auto_commit=False)
    while True:
        message = await consumer.getone()
        announce(writer, message.value)
        await consumer.commit()
