// forbid: consume-not-looped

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

type Follower struct{ group sarama.ConsumerGroup }

func NewFollower() *Follower { return &Follower{group: open()} }

func (f *Follower) Once(ctx context.Context, db *sql.DB) error {
	return f.group.Consume(ctx, topics, handler{db})
}
