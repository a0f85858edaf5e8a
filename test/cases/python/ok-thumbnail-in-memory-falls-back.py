# verdict: at-least-once
# clean
import io
import logging

from kafka import KafkaConsumer
from PIL import Image


def run(db):
    consumer = KafkaConsumer("photos", group_id="album", enable_auto_commit=False, auto_offset_reset="earliest")
    for message in consumer:
        thumbnail = io.BytesIO()
        try:
            Image.open(message.value).save(thumbnail, "PNG")
        except OSError:
            logging.warning("no thumbnail")
        db.insert(message.value, thumbnail.getvalue())
        consumer.commit()
