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

type settings struct{ group string }

type Option interface{ apply(*settings) error }

type brokers struct{}

func (brokers) apply(*settings) error { return nil }

type group struct{ name string }

func (g group) apply(s *settings) error {
	s.group = g.name
	return nil
}

func open(options ...Option) (*kafka.Reader, error) {
	s := &settings{}
	for _, option := range options {
		if err := option.apply(s); err != nil {
			return nil, err
		}
	}
	return kafka.NewReader(kafka.ReaderConfig{GroupID: s.group, Topic: "payments"}), nil
}

func main() {
	ctx := context.Background()
	reader, _ := open(brokers{}, group{name: "ledger"})
	for {
		m, err := reader.FetchMessage(ctx)
		if err != nil {
			return
		}
		if err := store.Save(ctx, m.Value); err != nil {
			return
		}
		reader.CommitMessages(ctx, m)
	}
}
