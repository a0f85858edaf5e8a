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

func once(ctx context.Context, db *sql.DB) error {
	group := open()
	defer group.Close()
	return group.Consume(ctx, topics, handler{db})
}

func ByCaller(ctx context.Context, db *sql.DB) {
	for {
		select {
		case <-ctx.Done():
			return
		default:
			if err := once(ctx, db); err != nil {
				return
			}
		}
	}
}

func ByLibrary(ctx context.Context, db *sql.DB) {
	group := open()
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		_ = group.Consume(ctx, topics, handler{db})
	}, 0)
}

func ByRecursion(ctx context.Context, db *sql.DB) {
	if err := open().Consume(ctx, topics, handler{db}); err == nil {
		go ByRecursion(ctx, db)
	}
}

func ByJump(ctx context.Context, db *sql.DB) {
	group := open()
again:
	if err := group.Consume(ctx, topics, handler{db}); err == nil {
		goto again
	}
}
