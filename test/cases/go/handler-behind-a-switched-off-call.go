// verdict: unknown
package main

import (
	"context"
	"log"

	"example.org/store"
	"github.com/segmentio/kafka-go"
)

func main() {
	brokers := ""
	if brokers == "" {
		return
	}
	consume(context.Background(), func(value []byte) error {
		go store.Save(value)
		return nil
	})
}

func consume(ctx context.Context, handle func([]byte) error) {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
	for {
		m, err := reader.FetchMessage(ctx)
		if err != nil {
			log.Fatal(err)
		}
		if err := handle(m.Value); err != nil {
			log.Fatal(err)
		}
		reader.CommitMessages(ctx, m)
	}
}
