// verdict: unknown
// forbid: offset-never-committed
package lanes

import "github.com/IBM/sarama"

type Lanes struct {
	runner Runner
}

func (l *Lanes) finished(message *sarama.ConsumerMessage, session sarama.ConsumerGroupSession) {
	session.MarkMessage(message, "")
}

func (l *Lanes) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for message := range claim.Messages() {
		l.runner.Run(message, l.finished)
	}
	return nil
}

func Run(ctx context.Context, runner Runner) error {
	group, err := sarama.NewConsumerGroup([]string{"broker"}, "lanes", sarama.NewConfig())
	if err != nil {
		return err
	}
	defer group.Close()
	return group.Consume(ctx, []string{"orders"}, &Lanes{runner: runner})
}
