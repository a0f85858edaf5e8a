# expect: outbox-not-confirmed@warning
# fixed
from aiokafka import AIOKafkaProducer
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession


async def relay(session: AsyncSession, producer: AIOKafkaProducer):
    rows = (await session.execute(select(Outbox).limit(100))).scalars().all()
    for row in rows:
        await producer.send("orders", row.body)
        row.published = True
    await session.commit()
