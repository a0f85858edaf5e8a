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
		seen <- record
		if err := store.Save(ctx, record.Value); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

var seen = make(chan kafka.Message, 10)

func init() {
	go func() {
		for record := range seen {
			log.Print(record.Offset)
		}
	}()
}

func main() { log.Fatal(run(context.Background())) }
