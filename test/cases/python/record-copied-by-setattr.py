# verdict: no-guarantee
# expect: failure-skips-record
import json

from kafka import KafkaConsumer


class Payment:
    pass


def run(db):
    consumer = KafkaConsumer("payments", group_id="ledger", enable_auto_commit=False, auto_offset_reset="earliest")
    for message in consumer:
        payment = Payment()
        for name, value in json.loads(message.value).items():
            setattr(payment, name, value)
        try:
            db.save(payment)
        except Exception:
            print("failed")
        consumer.commit()
