# verdict: no-guarantee
# expect: abort-without-rewind
# fixed: effectively-once
from confluent_kafka import Consumer, KafkaException, Producer


def run(instance):
    consumer = Consumer({"bootstrap.servers": "kafka:9092", "group.id": "billing", "auto.offset.reset": "earliest", "enable.auto.commit": False})
    producer = Producer({"transactional.id": f"billing-{instance}"})
    consumer.subscribe(["orders"])
    producer.init_transactions()
    while True:
        msg = consumer.poll(1.0)  # <- no-guarantee
        if msg is None:
            continue
        producer.begin_transaction()
        try:
            producer.produce("invoices", msg.value(), msg.key())
            producer.send_offsets_to_transaction(consumer.position(consumer.assignment()), consumer.consumer_group_metadata())
            producer.commit_transaction()
        except KafkaException as failure:
            if not failure.args[0].txn_requires_abort():
                raise
            producer.abort_transaction()  # <- abort-without-rewind
