# expect: key-ignored-by-partitioner@warning
# fixed
from confluent_kafka import Producer


def opened(door, report):
    producer = Producer({"enable.idempotence": True, "partitioner": "random"})
    producer.produce("doors", key=door, value="open", on_delivery=report)
    producer.flush()
