// verdict: at-most-once
// expect: commit-before-handler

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
	options := Options{Group: "ledger", CommitsFirst: true}
	worker := &Worker{options: options}
	options.CommitsFirst = false
	worker.Run(context.Background())
}
