# verdict: at-least-once
# clean
from kafka import KafkaConsumer
from pydantic_settings import BaseSettings


class ConsumerSettings(BaseSettings):
    group_id: str = "ledger"
    enable_auto_commit: bool = False
    auto_offset_reset: str = "earliest"


class Settings(BaseSettings):
    consumer: ConsumerSettings = ConsumerSettings()


def run(db):
    consumer = KafkaConsumer("payments", **Settings().consumer.model_dump())
    for message in consumer:
        db.save(message.value)
        consumer.commit()
