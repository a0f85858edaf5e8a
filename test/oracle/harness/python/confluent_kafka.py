"""The client on one partition of four records."""
from collections import namedtuple

run = None

TopicPartition = namedtuple("TopicPartition", "topic partition offset")


class KafkaException(Exception):
    pass


class Message:
    def __init__(self, offset):
        self.offset, self.value = lambda: offset, lambda: str(offset)
        self.key, self.topic, self.partition, self.error = lambda: b"order", lambda: "orders", lambda: 0, lambda: None


class Consumer:
    def __init__(self, config):
        self.config, self.position, self.stored = config, 0, 0

    def poll(self, _timeout):
        if self.position == 4:
            return run.idle()
        message = Message(self.position)
        self.position += 1
        if self.config.get("enable.auto.offset.store", True):
            self.store_offsets(message)
        run.reach("hand-over", message.offset())
        return message

    def consume(self, count, timeout):
        return [message for _ in range(count) if (message := self.poll(timeout))]

    def store_offsets(self, message):
        self.stored = message.offset() + 1
        # The timer can fire at any moment, so it fires at once.
        if self.config.get("enable.auto.commit", True):
            self.commit()

    def commit(self, message=None, asynchronous=True):
        run.note("commit", message.offset() + 1 if message else self.stored)

    def seek(self, partition):
        self.position = partition.offset

    def subscribe(self, _topics):
        pass

    def close(self):
        pass
