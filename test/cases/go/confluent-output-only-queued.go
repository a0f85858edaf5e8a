// verdict: at-most-once
// expect: output-not-confirmed

package ledger

import (
	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
)

func Run(p *kafka.Producer, topic string) error {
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
	for {
		m, err := c.ReadMessage(-1) // <- at-most-once
		if err != nil {
			return err
		}
		if err := p.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Topic: &topic}, Value: m.Value}, nil); err != nil { // <- output-not-confirmed
			return err
		}
		c.CommitMessage(m)
	}
}
