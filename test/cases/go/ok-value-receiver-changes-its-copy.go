// verdict: at-least-once
// clean

package main

import (
	"context"

	"github.com/segmentio/kafka-go"
)

type Store interface {
	Save(ctx context.Context, value []byte) error
}

var store Store

type Options struct {
	Group string
	CommitsFirst bool
}

type Worker struct{ options Options }

func defaults() Options { return Options{Group: "ledger"} }

func (o Options) Hasty() Options {
	o.CommitsFirst = true
	return o
}

func (w *Worker) Run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: w.options.Group, Topic: "payments"})
	for {
		m, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if w.options.CommitsFirst {
			reader.CommitMessages(ctx, m)
		}
		if err := store.Save(ctx, m.Value); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, m); err != nil {
			return err
		}
	}
}

func main() {
	base := defaults()
	_ = base.Hasty()
	worker := &Worker{options: base}
	worker.Run(context.Background())
}
