// verdict: no-guarantee
// expect: auto-offset-store
// fixed: at-least-once

package main

import (
	"context"
	"log"
	"os"
	"os/signal"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
)

type Store interface {
	Save(ctx context.Context, value []byte) error
}

var store Store

func main() {
	c, _ := kafka.NewConsumer(&kafka.ConfigMap{
		"group.id":          "ledger",
		"auto.offset.reset": "earliest",
	})
	c.SubscribeTopics([]string{"payments"}, nil)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	running := true
	go func() {
		<-signals
		running = false
	}()
	for running {
		event := c.Poll(100) // <- no-guarantee, auto-offset-store
		switch e := event.(type) {
		case *kafka.Message:
			if err := store.Save(context.Background(), e.Value); err != nil {
				log.Fatal(err)
			}
		case kafka.Error:
			log.Print(e)
		}
	}
	c.Close()
}
