"""The real clients, pointed at the mock cluster, with a step after each call.

They take their partitions by assignment: commits work the same, and a restart need not wait for a dead member.
At the end of the topic they raise KeyboardInterrupt, as a shutdown would.
A dead letter that the cluster has confirmed counts as its record's effect.
"""

import time

import confluent_kafka
import kafka

NEVER_MS = 86_400_000
DEAD_LETTERS = "dead-letters"


def partition_for(life, key):
    """A send that is to be refused goes to a partition that the topic does not have."""
    failure = life.run.get("failure") or {}
    return 99 if failure.get("refusesSends") and failure["record"] == key.decode() else 0


def watch_confluent(life):
    class Consumer(confluent_kafka.Consumer):
        def __init__(self, config):
            interval = 10 if life.run["timerFires"] else 0
            own = {"bootstrap.servers": life.brokers, "group.id": life.run["id"], "auto.commit.interval.ms": interval}
            super().__init__({**config, **own, "fetch.wait.max.ms": 10, "log_level": 0})
            self.stores_itself = config.get("enable.auto.offset.store", True)
            self.stored = {}
            if config.get("enable.auto.commit", True):
                life.report(hasTimer=True)
                if life.run["timerFires"]:
                    life.before_kill = self.wait_for_timer

        def commits(self):
            return {each.partition: max(each.offset, 0) for each in self.committed(self.assignment())}

        def wait_for_timer(self):
            while any(self.commits()[partition] < offset for partition, offset in self.stored.items()):
                time.sleep(0.01)

        def subscribe(self, topics):
            self.ends = life.end_offsets(topics[0])
            self.assign([confluent_kafka.TopicPartition(topics[0], partition) for partition in self.ends])
            self.positions = self.commits()

        def poll(self, timeout):
            if self.positions == self.ends:
                raise KeyboardInterrupt
            message = super().poll(timeout)
            if message is not None and not message.error():
                self.positions[message.partition()] = message.offset() + 1
                if self.stores_itself:
                    self.stored[message.partition()] = message.offset() + 1
                life.step("poll")
            return message

        def store_offsets(self, message):
            super().store_offsets(message)
            self.stored[message.partition()] = message.offset() + 1
            life.step("store_offsets")

        def commit(self, *args, **kwargs):
            super().commit(*args, **kwargs)
            life.step("commit")

    class Producer(confluent_kafka.Producer):
        def __init__(self, config):
            super().__init__({**config, "bootstrap.servers": life.brokers, "log_level": 0})

        def produce(self, topic, key, on_delivery, **message):
            def report(error, delivered):
                if error is None:
                    life.report(effect=key.decode())
                on_delivery(error, delivered)

            super().produce(DEAD_LETTERS, key=key, partition=partition_for(life, key), on_delivery=report, **message)
            life.step("produce")

        def flush(self):
            super().flush()
            life.step("flush")

    confluent_kafka.Consumer, confluent_kafka.Producer = Consumer, Producer


def watch_kafka_python(life):
    class KafkaConsumer(kafka.KafkaConsumer):
        is_iterating = False

        def __init__(self, topic, **config):
            interval = 0 if life.run["timerFires"] else NEVER_MS
            own = {"bootstrap_servers": life.brokers, "group_id": life.run["id"], "auto_commit_interval_ms": interval}
            super().__init__(**{**config, **own}, api_version=(0, 11), fetch_max_wait_ms=10)
            self.ends = {kafka.TopicPartition(topic, each): end for each, end in life.end_offsets(topic).items()}
            self.assign(list(self.ends))
            self.positions = {partition: self.position(partition) for partition in self.ends}
            life.report(hasTimer=self.config["enable_auto_commit"])

        def stop_at_end(self):
            if self.positions == self.ends:
                raise KeyboardInterrupt

        def __next__(self):
            self.stop_at_end()
            self.is_iterating = True
            message = super().__next__()
            self.positions[kafka.TopicPartition(message.topic, message.partition)] = message.offset + 1
            life.step("next")
            return message

        def poll(self, *args, **kwargs):
            if self.is_iterating:
                return super().poll(*args, **kwargs)
            self.stop_at_end()
            batch = super().poll(*args, **kwargs)
            self.positions.update({partition: messages[-1].offset + 1 for partition, messages in batch.items()})
            return batch

        def commit(self, *args, **kwargs):
            super().commit(*args, **kwargs)
            life.step("commit")

    class KafkaProducer(kafka.KafkaProducer):
        def __init__(self, **config):
            super().__init__(**{**config, "bootstrap_servers": life.brokers}, api_version=(0, 11), max_block_ms=20_000)

        def send(self, topic, key, **message):
            future = super().send(DEAD_LETTERS, key=key, partition=partition_for(life, key), **message)
            life.step("send")
            return future.add_callback(lambda _: life.report(effect=key.decode()))

    kafka.KafkaConsumer, kafka.KafkaProducer = KafkaConsumer, KafkaProducer
