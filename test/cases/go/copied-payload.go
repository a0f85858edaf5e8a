// verdict: at-most-once
// expect: unawaited-handler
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
		payload := make([]byte, len(m.Value))
		copy(payload, m.Value)
		go store.Save(ctx, payload)
		if err := reader.CommitMessages(ctx, m); err != nil {
			log.Fatal(err)
		}
	}
}
