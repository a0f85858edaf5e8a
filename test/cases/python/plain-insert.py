# verdict: at-least-once
# expect: repeatable-side-effect@info
import json

import psycopg2
from kafka import KafkaConsumer

connection = psycopg2.connect("dbname=billing")
for order in KafkaConsumer("orders", group_id="billing", auto_offset_reset="earliest"):  # <- at-least-once
    payment = json.loads(order.value)
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO payments (amount) VALUES (%s)", (payment["amount"],))  # <- repeatable-side-effect
    connection.commit()
