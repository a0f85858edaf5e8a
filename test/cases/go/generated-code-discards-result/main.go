// verdict: at-least-once
// clean
package main

import (
	"context"
	"log"

	"example.org/store"
	"github.com/segmentio/kafka-go"
)

func main() {
	ctx := context.Background()
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
	for {
		m, err := reader.FetchMessage(ctx)
		if err != nil {
			log.Fatal(err)
		}
		if err := insertOrder(ctx, store.Columns(), m.Value); err != nil {
			log.Fatal(err)
		}
		if err := reader.CommitMessages(ctx, m); err != nil {
			log.Fatal(err)
		}
	}
}
