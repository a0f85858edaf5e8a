# verdict: at-most-once
# expect: batch-committed-early
from kafka import KafkaConsumer
from ledger import book, book_all
consumer = KafkaConsumer("orders", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
from itertools import chain
while True:
    for m in chain.from_iterable(consumer.poll(100).values()):  # <- at-most-once
        book(m.value)
        consumer.commit()  # <- batch-committed-early
