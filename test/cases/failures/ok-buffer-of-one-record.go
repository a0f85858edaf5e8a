// verdict: at-least-once
// clean
package main

import (
	"bytes"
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
		var line bytes.Buffer
		line.Write(record.Value)
		if len(record.Key) > 0 {
			if err := store.Save(ctx, line.Bytes()); err != nil {
				return err
			}
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
