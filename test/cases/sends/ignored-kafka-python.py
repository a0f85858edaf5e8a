# expect: send-result-ignored@hint
# fixed
from kafka import KafkaProducer

producer = KafkaProducer(acks="all")


def queue(receipt):
    producer.send("receipts", receipt)  # <- send-result-ignored


def report(receipt, on_failure):
    producer.send("receipts", receipt).add_errback(on_failure)


def deliver(receipt):
    producer.send("receipts", receipt).get(timeout=10)
