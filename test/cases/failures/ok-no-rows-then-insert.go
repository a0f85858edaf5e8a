// verdict: at-least-once
// clean
package main

import (
	"context"
	"database/sql"
	"errors"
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
		_, err = store.FindOrder(ctx, record.Key)
		if errors.Is(err, sql.ErrNoRows) {
			log.Print("unknown order")
		} else if err != nil {
			return err
		} else if err := store.Update(ctx, record.Value); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
