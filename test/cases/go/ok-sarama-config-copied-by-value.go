// verdict: at-least-once
// clean

package main

import (
	"context"

	"github.com/IBM/sarama"
)

type Store interface {
	Save(ctx context.Context, value []byte) error
}

var store Store

type handler struct{}

func (handler) Setup(sarama.ConsumerGroupSession) error   { return nil }
func (handler) Cleanup(sarama.ConsumerGroupSession) error { return nil }
func (handler) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for m := range claim.Messages() {
		if err := store.Save(session.Context(), m.Value); err != nil {
			return err
		}
		session.MarkMessage(m, "")
	}
	return nil
}

func main() {
	config := sarama.NewConfig()
	config.Consumer.Offsets.Initial = sarama.OffsetOldest
	replay := *config
	replay.Consumer.Offsets.AutoCommit.Enable = false
	group, _ := sarama.NewConsumerGroup([]string{"kafka:9092"}, "ledger", config)
	for {
		group.Consume(context.Background(), []string{"payments"}, handler{})
	}
}
