// verdict: at-least-once
// clean
package main

import (
	"context"
	"log"

	"example.org/store"
	"github.com/segmentio/kafka-go"
)

func save(value []byte) context.Context {
	saved, done := context.WithCancel(context.Background())
	go func() {
		if err := store.Save(value); err != nil {
			log.Fatal(err)
		}
		done()
	}()
	return saved
}

func main() {
	ctx := context.Background()
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
	for {
		m, err := reader.FetchMessage(ctx)
		if err != nil {
			log.Fatal(err)
		}
		<-save(m.Value).Done()
		reader.CommitMessages(ctx, m)
	}
}
