// verdict: no-guarantee
// expect: failure-skips-record
package main

import (
	"context"
	"errors"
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
		if err := store.Save(ctx, record.Value); err != nil && !errors.Is(err, context.Canceled) {
			return err
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	log.Fatal(run(ctx))
}
