// verdict: no-guarantee
package main

import (
	"context"
	"log"
	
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
		for r := range parts(r) {
if err := store.Save(ctx, r.Value); err != nil {
 log.Println(err)
}
}
		if err := reader.CommitMessages(ctx, r); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
func parts(m kafka.Message) func(func(kafka.Message) bool) {
 return func(yield func(kafka.Message) bool) { yield(m) }
}
