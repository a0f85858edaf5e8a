// verdict: at-least-once
// expect: retries-exhausted-skip
package main

import (
	"context"
	"example.com/store"
	"github.com/cenkalti/backoff/v4"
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
		backoff.Retry(func() error { return store.Save(ctx, record.Value) }, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3))
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
