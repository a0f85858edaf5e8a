# verdict: at-least-once
# expect: commit-off-by-one
# fixed: at-least-once
from kafka import KafkaConsumer, OffsetAndMetadata, TopicPartition


def run(depot):
    consumer = KafkaConsumer("orders", group_id="billing", auto_offset_reset="earliest", enable_auto_commit=False)
    for order in consumer:  # <- at-least-once
        depot.ship(order.value)
        partition = TopicPartition(order.topic, order.partition)
        consumer.commit(offsets={partition: OffsetAndMetadata(order.offset, "", -1)})  # <- commit-off-by-one
