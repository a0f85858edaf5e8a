// expect: failure-skips-record
// fixed: at-least-once
package main

import (
	"context"
	"log"

	"github.com/segmentio/kafka-go"
	"example.org/store"
)

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
	for {
		r, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		store.Save(ctx, r.Value)
		if err := reader.CommitMessages(ctx, r); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }

