// verdict: no-guarantee
package main

import (
	"context"
	"errors"
	"log"
	"time"

	"example.com/store"
	"github.com/segmentio/kafka-go"
)

func saveOrStop(ctx context.Context, record kafka.Message) error {
	for store.Save(ctx, record.Value) != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		time.Sleep(time.Second)
	}
	return nil
}

func save(ctx context.Context, record kafka.Message) error {
	result := make(chan error, 1)
	go func() { result <- saveOrStop(ctx, record) }()
	return <-result
}

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := save(ctx, record); err != nil && !errors.Is(err, context.Canceled) {
			return err
		}
		if err := reader.CommitMessages(context.Background(), record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(store.UntilSignal())) }
