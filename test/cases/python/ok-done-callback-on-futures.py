# verdict: at-least-once
# clean
from concurrent.futures import ThreadPoolExecutor, wait
from kafka import KafkaConsumer
pool = ThreadPoolExecutor(4)
consumer = KafkaConsumer("t", group_id="g", enable_auto_commit=False, auto_offset_reset="earliest")
def note(future):
    print("done", future)
while True:
    futures = []
    for records in consumer.poll(1000).values():
        for record in records:
            future = pool.submit(store.save, record.value)
            future.add_done_callback(note)
            futures.append(future)
    for future in futures:
        future.result()
    consumer.commit()
