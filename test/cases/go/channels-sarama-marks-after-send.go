// verdict: at-most-once
// expect: unawaited-handler

package ledger

import (
	"context"
	"log"

	"github.com/IBM/sarama"
)

type Store interface {
	Save(ctx context.Context, value []byte) error
}

var pending = make(chan []byte, 100)

type handler struct{ store Store }

func (handler) Setup(sarama.ConsumerGroupSession) error   { return nil }
func (handler) Cleanup(sarama.ConsumerGroupSession) error { return nil }

func Run(ctx context.Context, store Store) error {
	cfg := sarama.NewConfig()
	cfg.Consumer.Offsets.Initial = sarama.OffsetOldest
	group, err := sarama.NewConsumerGroup([]string{"kafka:9092"}, "ledger", cfg)
	if err != nil {
		return err
	}
	defer group.Close()
	for ctx.Err() == nil {
		if err := group.Consume(ctx, []string{"payments"}, &handler{store: store}); err != nil {
			log.Print(err)
		}
	}
	return nil
}

func (h *handler) ConsumeClaim(s sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for m := range claim.Messages() { // <- at-most-once
		pending <- m.Value // <- unawaited-handler
		s.MarkMessage(m, "")
	}
	return nil
}
