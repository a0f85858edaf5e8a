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
		const attempts = 3
		for attempt := range attempts {
			err := store.Save(ctx, record.Value)
			if err == nil {
				break
			}
			if attempt == attempts-1 {
				return err
			}
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
