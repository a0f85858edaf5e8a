# verdict: at-least-once
# expect: retries-exhausted-skip
from kafka import KafkaConsumer
from ledger import book, book_all

consumer = KafkaConsumer("orders", group_id="billing", enable_auto_commit=False, auto_offset_reset="earliest")
import backoff
@backoff.on_exception(backoff.expo, Exception, max_tries=3, raise_on_giveup=False)  # <- retries-exhausted-skip
def save(v):
    book(v)
for m in consumer:  # <- at-least-once
    save(m.value)
    consumer.commit()
