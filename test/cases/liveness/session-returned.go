// expect: consume-not-looped@warning
// fixed

package main

import (
	"context"
	"database/sql"
	"log"

	"github.com/IBM/sarama"
)

type handler struct{ db *sql.DB }

func (h handler) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for message := range claim.Messages() {
		if _, err := h.db.Exec("UPDATE gates SET state = $1", message.Value); err != nil {
			return err
		}
		session.MarkMessage(message, "")
	}
	return nil
}

func open() sarama.ConsumerGroup {
	config := sarama.NewConfig()
	config.Consumer.Offsets.Initial = sarama.OffsetOldest
	group, err := sarama.NewConsumerGroup([]string{"kafka:9092"}, "gates", config)
	if err != nil {
		log.Fatal(err)
	}
	return group
}

var topics = []string{"gates"}

func Follow(ctx context.Context, db *sql.DB) error {
	group := open()
	defer group.Close()
	return group.Consume(ctx, topics, handler{db})
}
