// verdict: no-guarantee
package main

import (
	"context"
	"errors"
	"log"

	"example.com/store"
	"github.com/segmentio/kafka-go"
)

func save(ctx context.Context, record kafka.Message) error {
	result := make(chan error, 1)
	go func() { result <- store.Save(ctx, record.Value) }()
	return <-result
}

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if ctx.Err() != nil {
			// One last try, which the cancelled context makes fail.
			if err := save(ctx, record); err != nil && !errors.Is(err, context.Canceled) {
				return err
			}
		} else if err := save(ctx, record); err != nil {
			return err
		}
		if err := reader.CommitMessages(context.Background(), record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(store.UntilSignal())) }
