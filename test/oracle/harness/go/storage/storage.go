package storage

import (
	"context"

	"oracle/trial"
)

type Store struct {
	run  *trial.Run
	kind string
}

type DeadLetters = Store

func Open(name string) Store {
	if name == "orders" {
		return Store{trial.Current, "save"}
	}
	return Store{trial.Current, "rescue"}
}

func OpenDeadLetters(string) DeadLetters { return Open("dead letters") }

func (store Store) Save(ctx context.Context, _, value []byte) error {
	return store.run.Write(ctx, store.kind, string(value))
}

func (store Store) Index(ctx context.Context, _, value []byte) error {
	return store.run.Write(ctx, "index", string(value))
}

func (store Store) Publish(ctx context.Context, key, value []byte) error {
	return store.Save(ctx, key, value)
}
