# expect: commit-off-by-one
# fixed
from confluent_kafka import Consumer, TopicPartition
class Transport:
    def __init__(self, conf):
        self.consumer = Consumer(conf)
    def get(self):
        return self.consumer.poll(1)
    def ack(self, message):
        self.consumer.commit(offsets=[TopicPartition(message.topic(), message.partition(), message.offset())])
