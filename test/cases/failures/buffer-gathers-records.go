// verdict: at-most-once
// expect: unawaited-handler
package main

import (
	"context"
	"example.com/store"
	"fmt"
	"github.com/segmentio/kafka-go"
	"log"
	"strings"
)

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		fmt.Fprintf(&lines, "%s\n", record.Value)
		if lines.Len() > 1<<20 {
			if err := store.Save(ctx, lines.String()); err != nil {
				return err
			}
			lines.Reset()
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

var lines strings.Builder

func main() { log.Fatal(run(context.Background())) }
