// expect: offset-never-committed
// allow: implicit-offset-reset

package bus

import (
	"context"
	"github.com/IBM/sarama"
)

type Event struct {
	Body []byte
	sess sarama.ConsumerGroupSession
	m    *sarama.ConsumerMessage
}

func (e *Event) Ack() { e.sess.MarkMessage(e.m, "") }

type h struct{ fn func(*Event) error }

func (x h) ConsumeClaim(s sarama.ConsumerGroupSession, c sarama.ConsumerGroupClaim) error {
	for m := range c.Messages() {
		e := &Event{Body: m.Value, sess: s, m: m}
		if err := x.fn(e); err != nil {
			return err
		}
		e.Ack()
	}
	return nil
}
func Subscribe(ctx context.Context, brokers []string, group, topic string, fn func(*Event) error) error {
	config := sarama.NewConfig()
	config.Consumer.Offsets.AutoCommit.Enable = false
	g, err := sarama.NewConsumerGroup(brokers, group, config)
	if err != nil {
		return err
	}
	for {
		if err := g.Consume(ctx, []string{topic}, h{fn}); err != nil {
			return err
		}
	}
}
