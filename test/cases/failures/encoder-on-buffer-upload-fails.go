// verdict: no-guarantee
// expect: failure-skips-record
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
		var body bytes.Buffer
		if err := json.NewEncoder(&body).Encode(record.Value); err != nil {
			return err
		}
		if err := store.Upload(ctx, &body); err != nil {
			log.Println(err)
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
