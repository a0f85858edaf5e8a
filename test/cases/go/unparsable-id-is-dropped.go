// verdict: at-least-once
// clean
package main

import (
	"context"
	"log"
	"github.com/gofrs/uuid"

	"github.com/segmentio/kafka-go"
	"example.org/store"
)

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
	for {
		r, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		handle(ctx, reader, r)
	}
}

func main() { log.Fatal(run(context.Background())) }

func handle(ctx context.Context, reader *kafka.Reader, r kafka.Message) {
	id, err := uuid.FromString(string(r.Key))
	if err != nil {
		log.Println(err)
		reader.CommitMessages(ctx, r)
		return
	}
	if err := store.Save(ctx, id, r.Value); err != nil {
		log.Fatal(err)
	}
	reader.CommitMessages(ctx, r)
}
