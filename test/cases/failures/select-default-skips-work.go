// verdict: no-guarantee
// expect: failure-skips-record
package main

import (
	"context"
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
		select {
		case permits <- struct{}{}:
			if err := store.Save(ctx, record.Value); err != nil {
				return err
			}
			<-permits
		default:
			log.Print("busy")
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

var permits = make(chan struct{}, 4)

func main() { log.Fatal(run(context.Background())) }
