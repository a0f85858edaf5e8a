# verdict: at-least-once
# clean
from kafka import KafkaConsumer

consumer = KafkaConsumer("orders", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
for message in consumer:
    errors = []
    try:
        ledger.book(message.value)
    except Exception as error:
        errors.append(error)
    if errors:
        raise ExceptionGroup("not booked", errors)
    consumer.commit()
