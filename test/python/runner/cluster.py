"""librdkafka's mock cluster on loopback, in a process of its own so that it outlives the kills."""

import base64
import json
import sys

from confluent_kafka import Producer

host = Producer({"test.mock.num.brokers": 1, "log_level": 0})
for topic in json.loads(sys.stdin.readline())["topics"]:
    for record in topic["records"]:
        host.produce(topic["name"], base64.b64decode(record["value"]), record["key"], record["partition"])
host.flush()
(broker,) = host.list_topics().brokers.values()
print(json.dumps(f"{broker.host}:{broker.port}"), flush=True)

# Each further line asks for the programs' outputs, and these programs report their sends themselves.
for _ in sys.stdin:
    print("[]", flush=True)
