# expect: publish-before-db-commit@warning
# fixed
from django.db import transaction
from kafka import KafkaProducer
from sqlalchemy.orm import Session

producer = KafkaProducer(acks="all")


def in_block(body):
    with transaction.atomic():
        order = Order.objects.create(body=body)
        producer.send("orders", order.body).get()  # <- publish-before-db-commit


@transaction.atomic
def decorated(body):
    order = Order.objects.create(body=body)
    producer.send("orders", order.body).get()  # <- publish-before-db-commit


def in_session(session: Session, order):
    session.add(order)
    session.flush()
    producer.send("orders", order.body).get()  # <- publish-before-db-commit
    session.commit()


def on_cursor(connection, body):
    connection.cursor().execute("INSERT INTO orders VALUES (%s)", (body,))
    producer.send("orders", body).get()  # <- publish-before-db-commit
    connection.commit()


@transaction.atomic
def on_commit(body):
    order = Order.objects.create(body=body)
    transaction.on_commit(lambda: producer.send("orders", order.body).get())


def after_block(session: Session, order):
    with session.begin():
        session.add(order)
    producer.send("orders", order.body).get()
    session.commit()
