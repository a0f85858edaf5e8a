// verdict: at-least-once
// expect: unordered-processing

package ledger

import (
	"context"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"
)

type Store interface {
	Save(ctx context.Context, value []byte) error
}

func Run(ctx context.Context, store Store) error {
	cl, err := kgo.NewClient(
		kgo.ConsumerGroup("ledger"),
		kgo.ConsumeTopics("payments"),
	)
	if err != nil {
		return err
	}
	defer cl.Close()
	for {
		fetches := cl.PollFetches(ctx)
		if fetches.IsClientClosed() {
			return nil
		}
		var done sync.WaitGroup
		failures := make(chan error, fetches.NumRecords())
		for _, r := range fetches.Records() {
			done.Add(1)
			go func(r *kgo.Record) {
				defer done.Done()
				if err := store.Save(ctx, r.Value); err != nil {
					failures <- err
				}
			}(r)
		}
		done.Wait()
		close(failures)
		for err := range failures {
			return err
		}
	}
}
