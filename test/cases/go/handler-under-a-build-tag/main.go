// verdict: unknown
package main

import (
	"context"

	"github.com/segmentio/kafka-go"
)

func main() {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
	for {
		record, _ := reader.FetchMessage(context.Background())
		if err := handle(record.Value); err != nil {
			panic(err)
		}
		reader.CommitMessages(context.Background(), record)
	}
}
