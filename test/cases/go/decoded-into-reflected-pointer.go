// verdict: no-guarantee
// expect: failure-skips-record

package main

import (
	"context"

	"encoding/json"
	"reflect"

	"example.com/ledger"
	"github.com/segmentio/kafka-go"
)

func main() {
	ctx := context.Background()
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "ledger", Topic: "payments"})
	for {
		m, err := reader.FetchMessage(ctx)
		if err != nil {
			return
		}
		event := reflect.New(ledger.Kind()).Interface()
		json.Unmarshal(m.Value, event)
		if err := ledger.Save(ctx, event); err != nil {
			println("failed")
		}
		reader.CommitMessages(ctx, m)
	}
}
