// verdict: at-least-once
// clean
package main

import (
	"context"
	"example.com/store"
	"github.com/avast/retry-go/v4"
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
		if err := retry.Do(func() error { return store.Save(ctx, record.Value) }, retry.Attempts(0)); err != nil {
			log.Print(err)
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
