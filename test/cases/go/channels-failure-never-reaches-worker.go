// verdict: no-guarantee
// expect: failure-skips-record

package ledger

import (
	"context"
	"log"

	"github.com/segmentio/kafka-go"
)

func work(ctx context.Context, r *kafka.Reader, jobs chan kafka.Message, book func([]byte) error) {
	for m := range jobs {
		if err := book(m.Value); err != nil {
			log.Fatal(err)
		}
		if err := r.CommitMessages(ctx, m); err != nil {
			log.Fatal(err)
		}
	}
}

func Run(ctx context.Context, audit, book func([]byte) error) error {
	r := kafka.NewReader(kafka.ReaderConfig{Brokers: []string{"kafka:9092"}, GroupID: "ledger", Topic: "payments"})
	jobs := make(chan kafka.Message, 64)
	go work(ctx, r, jobs, book)
	for {
		m, err := r.FetchMessage(ctx) // <- no-guarantee
		if err != nil {
			return err
		}
		if err := audit(m.Value); err != nil { // <- failure-skips-record
			log.Print(err)
			continue
		}
		jobs <- m
	}
}
