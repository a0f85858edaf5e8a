# forbid: publish-before-db-commit
from confluent_kafka import Producer
from sqlalchemy.exc import NoResultFound
from sqlalchemy.orm import Session

producer = Producer({"enable.idempotence": True})


def announce(session: Session, parcel):
    try:
        run = session.query(Run).one()
    except NoResultFound:
        run = Run(name="announce")
        session.add(run)
        session.commit()
    producer.produce("parcels", parcel)
    producer.flush()
    run.is_done = True
    session.commit()
