# expect: send-result-ignored@warning
# fixed
from aiokafka import AIOKafkaProducer

producer = AIOKafkaProducer(enable_idempotence=True)


async def queue(receipt):
    await producer.send("receipts", receipt)  # <- send-result-ignored


async def deliver(receipt):
    delivery = await producer.send("receipts", receipt)
    await delivery
