// verdict: no-guarantee
// expect: abort-without-rewind
// fixed: effectively-once

package ledger

import (
	"context"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
)

func Run(ctx context.Context, id, topic string) error {
	c, err := kafka.NewConsumer(&kafka.ConfigMap{
		"group.id":           "ledger",
		"auto.offset.reset":  "earliest",
		"enable.auto.commit": false,
	})
	if err != nil {
		return err
	}
	defer c.Close()
	c.Subscribe("payments", nil)
	p, err := kafka.NewProducer(&kafka.ConfigMap{"transactional.id": "ledger-" + id})
	if err != nil {
		return err
	}
	p.InitTransactions(ctx)
	for {
		m, err := c.ReadMessage(-1) // <- no-guarantee
		if err != nil {
			return err
		}
		p.BeginTransaction()
		if err := p.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic}, Value: m.Value}, nil); err != nil {
			p.AbortTransaction(ctx) // <- abort-without-rewind
			continue
		}
		group, _ := c.GetConsumerGroupMetadata()
		assigned, _ := c.Assignment()
		positions, _ := c.Position(assigned)
		if err := p.SendOffsetsToTransaction(ctx, positions, group); err != nil {
			return err
		}
		if err := p.CommitTransaction(ctx); err != nil {
			return err
		}
	}
}
