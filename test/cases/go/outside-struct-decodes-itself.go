// verdict: no-guarantee
// expect: failure-skips-record

package main

import (
	"context"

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
		var event ledger.Payment
		event.UnmarshalBinary(m.Value)
		if err := ledger.Save(ctx, event); err != nil {
			println("failed")
		}
		reader.CommitMessages(ctx, m)
	}
}
