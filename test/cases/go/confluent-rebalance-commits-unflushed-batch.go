// verdict: no-guarantee
// expect: failure-skips-record

package main

import (
	"context"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
)

type Store interface {
	Save(ctx context.Context, value []byte) error
}

var store Store

func main() {
	ctx := context.Background()
	c, _ := kafka.NewConsumer(&kafka.ConfigMap{"group.id": "ledger", "auto.offset.reset": "earliest", "enable.auto.commit": false})
	var batch [][]byte
	flush := func() {
		for _, value := range batch {
			if err := store.Save(ctx, value); err != nil {
				panic(err)
			}
		}
		batch = nil
	}
	c.Subscribe("payments", func(c *kafka.Consumer, event kafka.Event) error {
		switch e := event.(type) {
		case kafka.AssignedPartitions:
			return c.Assign(e.Partitions)
		case kafka.RevokedPartitions:
			c.Commit()
			return c.Unassign()
		}
		return nil
	})
	for {
		m, err := c.ReadMessage(-1)
		if err != nil {
			continue
		}
		batch = append(batch, m.Value)
		if len(batch) >= 100 {
			flush()
			c.Commit()
		}
	}
}
