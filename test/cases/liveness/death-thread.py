# expect: consumer-dies-silently@warning
# allow: batch-committed-early
import logging
import os
import threading

from flask import Flask
from kafka import KafkaConsumer

import store

app = Flask(__name__)


def follow():
    consumer = KafkaConsumer("gates", group_id="gates", auto_offset_reset="earliest", enable_auto_commit=False)
    try:
        for message in consumer:
            store.upsert(message.value)
            consumer.commit()
    except Exception:
        logging.exception("stopped")


threading.Thread(target=follow, daemon=True).start()
app.run()
