// verdict: at-most-once
// expect: batch-committed-early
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
		fetches := cl.PollFetches(ctx) // <- at-most-once
		if fetches.IsClientClosed() {
			return nil
		}
		for _, r := range fetches.Records() {
			if err := store.Save(ctx, r.Value); err != nil {
				return err
			}
			if err := cl.CommitUncommittedOffsets(ctx); err != nil { // <- batch-committed-early
				return err
			}
		}
	}
}
