// verdict: at-least-once
// clean
package main

import (
	"bytes"
	"context"
	"errors"
	"example.com/store"
	"github.com/segmentio/kafka-go"
	"log"
	"net/http"
)

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		response, err := http.Post("http://orders", "text/plain", bytes.NewReader(record.Value))
		if err != nil {
			return err
		}
		if response.StatusCode != http.StatusOK {
			return errors.New(response.Status)
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
