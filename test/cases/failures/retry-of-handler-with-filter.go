// verdict: at-least-once
// clean
package main

import (
	"context"
	"errors"
	"example.com/store"
	"github.com/segmentio/kafka-go"
	"log"
	"time"
)

func apply(ctx context.Context, record kafka.Message) error {
	if string(record.Key) == "cancelled" {
		return store.Delete(ctx, record.Value)
	}
	return nil
}

func until(deadline time.Time, attempt func() error) error {
	err := errors.New("not tried")
	for err != nil && time.Now().Before(deadline) {
		err = attempt()
		if err != nil {
			time.Sleep(time.Second)
		}
	}
	return err
}

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := until(time.Now().Add(time.Minute), func() error { return apply(ctx, record) }); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
