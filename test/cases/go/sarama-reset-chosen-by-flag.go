// verdict: at-least-once
// clean

package main

import (
	"context"
	"flag"
	"log"

	"github.com/IBM/sarama"
)

type handler struct{}

func (handler) ConsumeClaim(s sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for m := range claim.Messages() {
		log.Print(m.Value)
		s.MarkMessage(m, "")
	}
	return nil
}

var oldest = true

func init() {
	flag.BoolVar(&oldest, "oldest", true, "start at the oldest offset")
}

func main() {
	cfg := sarama.NewConfig()
	if oldest {
		cfg.Consumer.Offsets.Initial = sarama.OffsetOldest
	}
	client, err := sarama.NewClient([]string{"kafka:9092"}, cfg)
	if err != nil {
		log.Fatal(err)
	}
	group, _ := sarama.NewConsumerGroupFromClient("ledger", client)
	for {
		group.Consume(context.Background(), []string{"payments"}, handler{})
	}
}
