// verdict: at-least-once
// clean
package main

import (
	"context"
	"log"

	"example.org/store"
	"github.com/segmentio/kafka-go"
	"github.com/spf13/cobra"
)

func main() {
	command := &cobra.Command{
		RunE: func(*cobra.Command, []string) error {
			consume(context.Background(), kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
			return nil
		},
	}
	register(command)
}

func consume(ctx context.Context, config kafka.ReaderConfig) {
	reader := kafka.NewReader(config)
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
