# verdict: no-guarantee
# expect: failure-skips-record
from collections import defaultdict

from confluent_kafka import Consumer


class BaseReader:
    def __init__(self):
        self.consumer = Consumer({"group.id": "mirror", "enable.auto.commit": False, "auto.offset.reset": "earliest"})
        self.consumer.subscribe(["objects"])

    def accept(self, kind, value):
        raise NotImplementedError

    def finish(self):
        self.consumer.commit()

    def loop(self):
        while True:
            for message in self.consumer.consume(num_messages=200, timeout=1):
                self.accept(message.topic(), message.value())
            self.finish()


class GroupingReader(BaseReader):
    def __init__(self):
        super().__init__()
        self.groups = defaultdict(list)

    def accept(self, kind, value):
        self.groups[kind].append(value)

    def finish(self):
        if self.groups:
            try:
                self.sink(dict(self.groups))
            except Exception as error:
                print(error)
            self.groups = defaultdict(list)
            self.consumer.commit()

    def process(self, sink):
        self.sink = sink
        return super().loop()
