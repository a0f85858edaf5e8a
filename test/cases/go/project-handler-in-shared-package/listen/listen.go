package listen

import (
	"context"

	"example.com/books/bus"
	"github.com/IBM/sarama"
)

const Group = "ledger"

func Run(ctx context.Context, book func([]byte) error) error {
	config := sarama.NewConfig()
	config.Consumer.Offsets.Initial = sarama.OffsetOldest
	group, err := sarama.NewConsumerGroup([]string{"kafka:9092"}, Group, config)
	if err != nil {
		return err
	}
	for ctx.Err() == nil {
		if err := group.Consume(ctx, []string{bus.Topic}, &bus.Handler{Book: book}); err != nil {
			return err
		}
	}
	return nil
}
