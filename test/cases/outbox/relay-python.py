# expect: outbox-not-confirmed@warning
from confluent_kafka import Producer

producer = Producer({"enable.idempotence": True})


def relay(connection):
    cursor = connection.cursor()
    cursor.execute("SELECT id, body FROM outbox WHERE sent_at IS NULL")
    for row_id, body in cursor.fetchall():
        producer.produce("orders", body)  # <- outbox-not-confirmed
        cursor.execute("UPDATE outbox SET sent_at = now() WHERE id = %s", (row_id,))
    connection.commit()
    producer.flush()


def relay_and_check(connection):
    cursor = connection.cursor()
    cursor.execute("SELECT id, body FROM outbox")
    rows, failures = cursor.fetchall(), []
    for row in rows:
        producer.produce("orders", row[1], on_delivery=lambda failure, _: failure and failures.append(failure))
    producer.flush()
    if not failures:
        cursor.execute("DELETE FROM outbox WHERE id = ANY(%s)", ([row[0] for row in rows],))
        connection.commit()
