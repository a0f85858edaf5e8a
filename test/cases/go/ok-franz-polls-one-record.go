// forbid: partial-batch-commit
// verdict: at-least-once
package main

import (
	"context"

	"example.com/depot/store"
	"github.com/twmb/franz-go/pkg/kgo"
)

func main() {
	ctx := context.Background()
	client, _ := kgo.NewClient(kgo.ConsumerGroup("depot"), kgo.ConsumeTopics("parcels"), kgo.DisableAutoCommit())
	for {
		records := client.PollRecords(ctx, 1).Records()
		if len(records) == 0 {
			continue
		}
		record := records[0]
		if err := store.Save(ctx, record.Value); err != nil {
			return
		}
		client.CommitRecords(ctx, record)
	}
}
