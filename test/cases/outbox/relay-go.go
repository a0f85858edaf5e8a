// expect: outbox-not-confirmed@warning
package relay

import (
	"database/sql"
	"log"

	"github.com/IBM/sarama"
)

func Queue(db *sql.DB, producer sarama.AsyncProducer) error {
	rows, err := db.Query("SELECT id, body FROM outbox")
	if err != nil {
		return err
	}
	for rows.Next() {
		var id int
		var body []byte
		if err := rows.Scan(&id, &body); err != nil {
			return err
		}
		producer.Input() <- &sarama.ProducerMessage{Topic: "orders", Value: sarama.ByteEncoder(body)} // <- outbox-not-confirmed
		if _, err := db.Exec("DELETE FROM outbox WHERE id = $1", id); err != nil {
			return err
		}
	}
	return nil
}

func Deliver(store OutboxStore, producer sarama.SyncProducer) error {
	rows, err := store.FetchPending()
	if err != nil {
		return err
	}
	for _, row := range rows {
		if _, _, err := producer.SendMessage(&sarama.ProducerMessage{Value: sarama.ByteEncoder(row.Body)}); err != nil {
			log.Print(err)
			continue
		}
		store.MarkSent(row.ID)
	}
	return nil
}

func Swallow(store OutboxStore, producer sarama.SyncProducer) error {
	rows, err := store.FetchPending()
	if err != nil {
		return err
	}
	for _, row := range rows {
		if _, _, err := producer.SendMessage(&sarama.ProducerMessage{Value: sarama.ByteEncoder(row.Body)}); err != nil { // <- outbox-not-confirmed
			log.Print(err)
		}
		store.MarkSent(row.ID)
	}
	return nil
}
