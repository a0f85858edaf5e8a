// verdict: at-least-once
// clean
package main

import (
	"context"
	"example.com/store"
	"github.com/segmentio/kafka-go"
	"log"
)

func apply(record kafka.Message) {
	ended, finish := context.WithCancelCause(context.Background())
	go func() {
		if err := store.Save(record.Value); err != nil {
			log.Fatal(err)
		}
		finish(nil)
	}()
	<-ended.Done()
}

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		apply(record)
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
