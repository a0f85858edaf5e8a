// expect: failure-skips-record
// fixed

package main

import (
	"log"

	"example.org/store"
	"github.com/IBM/sarama"
)

type handler struct {
	producer sarama.SyncProducer
}

func (h *handler) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for msg := range claim.Messages() {
		if err := store.Save(msg.Value); err != nil {
			log.Print(err)
		}
		session.MarkMessage(msg, "")
	}
	return nil
}
