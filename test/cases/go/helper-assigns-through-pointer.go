// verdict: no-guarantee
// expect: failure-skips-record

package main

import (
	"context"

	"example.com/ledger"
	"github.com/segmentio/kafka-go"
)

type Payment struct{ Body string }

func decode(data []byte, into *Payment) { *into = Payment{Body: string(data)} }

func main() {
	ctx := context.Background()
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "ledger", Topic: "payments"})
	for {
		m, err := reader.FetchMessage(ctx)
		if err != nil {
			return
		}
		var event Payment
		decode(m.Value, &event)
		if err := ledger.Save(ctx, event); err != nil {
			println("failed")
		}
		reader.CommitMessages(ctx, m)
	}
}
