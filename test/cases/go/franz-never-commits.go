// verdict: untracked
// expect: offset-never-committed
// fixed: at-least-once

package ledger

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"
)

type Store interface {
	Save(ctx context.Context, value []byte) error
}

func Run(ctx context.Context, store Store) error {
	cl, err := kgo.NewClient(
		kgo.ConsumerGroup("ledger"),
		kgo.ConsumeTopics("payments"),
		kgo.DisableAutoCommit(),
	)
	if err != nil {
		return err
	}
	defer cl.Close()
	for {
		fetches := cl.PollFetches(ctx) // <- untracked, offset-never-committed
		if fetches.IsClientClosed() {
			return nil
		}
		for it := fetches.RecordIter(); !it.Done(); {
			r := it.Next()
			if err := store.Save(ctx, r.Value); err != nil {
				return err
			}
		}
	}
}
