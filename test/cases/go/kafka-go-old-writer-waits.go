// verdict: at-least-once
// clean
// forbid: weak-acks

package ledger

import (
	"context"

	"github.com/segmentio/kafka-go"
)

func Run(ctx context.Context) error {
	r := kafka.NewReader(kafka.ReaderConfig{Brokers: []string{"kafka:9092"}, GroupID: "ledger", Topic: "payments"})
	defer r.Close()
	w := kafka.NewWriter(kafka.WriterConfig{Brokers: []string{"kafka:9092"}, Topic: "receipts", Balancer: &kafka.Hash{}})
	for {
		m, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := w.WriteMessages(ctx, kafka.Message{Key: m.Key, Value: m.Value}); err != nil {
			return err
		}
		if err := r.CommitMessages(ctx, m); err != nil {
			return err
		}
	}
}
