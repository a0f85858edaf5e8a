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

func save(ctx context.Context, record kafka.Message) error {
	done := make(chan struct{})
	go func() {
		if err := store.Save(ctx, record.Value); err == nil {
			close(done)
		}
	}()
	limited, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	select {
	case <-done:
		return nil
	case <-limited.Done():
		return limited.Err()
	}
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
