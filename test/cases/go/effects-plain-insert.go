// verdict: at-least-once
// expect: repeatable-side-effect

package ledger

import (
	"context"
	"database/sql"

	"github.com/segmentio/kafka-go"
)

func Run(ctx context.Context, db *sql.DB) error {
	r := kafka.NewReader(kafka.ReaderConfig{Brokers: []string{"kafka:9092"}, GroupID: "ledger", Topic: "payments"})
	defer r.Close()
	for {
		m, err := r.FetchMessage(ctx) // <- at-least-once
		if err != nil {
			return err
		}
		if _, err := db.ExecContext(ctx, "UPDATE accounts SET balance = balance + $1", m.Value); err != nil { // <- repeatable-side-effect
			return err
		}
		if err := r.CommitMessages(ctx, m); err != nil {
			return err
		}
	}
}
