// verdict: no-guarantee
// expect: failure-skips-record
package main

import (
	"context"
	"encoding/json"
	"github.com/segmentio/kafka-go"
	"log"
	"os"
)

var archive, _ = os.Create("orders.json")

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := json.NewEncoder(archive).Encode(record.Value); err != nil {
			log.Println(err)
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
