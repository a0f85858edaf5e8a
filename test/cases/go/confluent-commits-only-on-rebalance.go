// verdict: at-least-once
// clean

package ledger

import (
	"context"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
)

type Store interface {
	Save(ctx context.Context, value []byte) error
}

func rebalance(c *kafka.Consumer, event kafka.Event) error {
	_, err := c.Commit()
	return err
}

func Run(ctx context.Context, store Store) error {
	c, err := kafka.NewConsumer(&kafka.ConfigMap{"group.id": "ledger", "auto.offset.reset": "earliest", "enable.auto.commit": false})
	if err != nil {
		return err
	}
	c.Subscribe("payments", rebalance)
	for {
		m, err := c.ReadMessage(-1)
		if err != nil {
			return err
		}
		if err := store.Save(ctx, m.Value); err != nil {
			return err
		}
	}
}
