// verdict: at-least-once
// clean
package main

import (
	"context"
	"example.com/store"
	"github.com/segmentio/kafka-go"
	"log"
)

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := save(ctx, record.Value, 3); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func save(ctx context.Context, order []byte, left int) error {
	err := store.Save(ctx, order)
	if err == nil {
		return nil
	}
	if left == 0 {
		return err
	}
	return save(ctx, order, left-1)
}

func main() { log.Fatal(run(context.Background())) }
