// verdict: at-least-once
// expect: retries-exhausted-skip

package ledger

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/segmentio/kafka-go"
)

type Store interface {
	Save(ctx context.Context, value []byte) error
}

func withRetries(ctx context.Context, work func() error) error {
	var last error
	for attempt := 0; attempt < 3; attempt++ {
		if last = work(); last == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return fmt.Errorf("gave up: %w", last)
}

func Run(ctx context.Context, store Store) error {
	r := kafka.NewReader(kafka.ReaderConfig{Brokers: []string{"kafka:9092"}, GroupID: "ledger", Topic: "payments"})
	defer r.Close()
	for {
		m, err := r.FetchMessage(ctx) // <- at-least-once
		if err != nil {
			return err
		}
		if err := withRetries(ctx, func() error { return store.Save(ctx, m.Value) }); err != nil { // <- retries-exhausted-skip
			log.Print(err)
		}
		if err := r.CommitMessages(ctx, m); err != nil {
			return err
		}
	}
}
