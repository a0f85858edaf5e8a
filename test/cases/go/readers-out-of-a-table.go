// verdict: unknown, unknown
// clean
package main

import (
	"context"
	"log"

	"example.org/store"
	"github.com/segmentio/kafka-go"
)

func open(topic string) *kafka.Reader {
	return kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: topic})
}

func main() {
	readers := map[string]*kafka.Reader{"orders": open("orders"), "refunds": open("refunds")}
	go consume(context.Background(), readers[store.First()])
	go consume(context.Background(), readers[store.Second()])
	select {}
}

func consume(ctx context.Context, reader *kafka.Reader) {
	for {
		m, err := reader.FetchMessage(ctx)
		if err != nil {
			log.Fatal(err)
		}
		if err := store.Save(ctx, m.Value); err != nil {
			log.Fatal(err)
		}
		if err := reader.CommitMessages(ctx, m); err != nil {
			log.Fatal(err)
		}
	}
}
