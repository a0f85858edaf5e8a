// forbid: send-result-ignored
package receipts

import (
	"log"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
)

type Receipts struct{ producer *kafka.Producer }

func (r *Receipts) Queue(message *kafka.Message) error { return r.producer.Produce(message, nil) }

func (r *Receipts) Watch() {
	for event := range r.producer.Events() {
		log.Print(event)
	}
}
