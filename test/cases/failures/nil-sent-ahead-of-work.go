// verdict: at-most-once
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
	if record.Value == nil {
		return nil
	}
	done := make(chan error, 1)
	go func() {
		done <- nil
		if err := store.Save(ctx, record.Value); err != nil {
			log.Print(err)
		}
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(5 * time.Second):
		return errors.New("the store is slow")
	}
}

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := save(ctx, record); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
