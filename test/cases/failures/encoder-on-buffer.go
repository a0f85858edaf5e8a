// verdict: at-least-once
// clean
package main

import (
	"bytes"
	"context"
	"encoding/json"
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
		var headers bytes.Buffer
		if err := json.NewEncoder(&headers).Encode(record.Key); err != nil {
			log.Println(err)
		}
		if err := store.Save(ctx, record.Value, headers.Bytes()); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
