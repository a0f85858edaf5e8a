// verdict: no-guarantee
// expect: failure-skips-record
package main

import (
	"context"
	"example.com/store"
	"github.com/segmentio/kafka-go"
	"log"
)

func byName(headers []kafka.Header) map[string][]byte {
	named := make(map[string][]byte)
	for _, header := range headers {
		named[header.Key] = header.Value
	}
	return named
}

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	var named map[string][]byte
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			log.Println("last headers", named)
			return err
		}
		headers := []kafka.Header{}
		headers = append(headers, kafka.Header{Key: "key", Value: record.Key})
		named = byName(headers)
		if err := store.Save(ctx, record.Value, named); err != nil {
			continue
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
