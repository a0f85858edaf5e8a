// verdict: at-least-once
// clean
package main

import (
	"context"

	"example.com/db"
	"github.com/twmb/franz-go/pkg/kgo"
)

func drain(ctx context.Context, cl *kgo.Client, topic string, p kgo.FetchPartition) error {
	var next int64
	defer func() {
		cl.MarkCommitOffsets(map[string]map[int32]kgo.EpochOffset{topic: {p.Partition: {Epoch: -1, Offset: next}}})
	}()
	for _, r := range p.Records {
		if err := db.Insert(ctx, r.Value); err != nil {
			return err
		}
		next = r.Offset + 1
	}
	return nil
}

func main() {
	ctx := context.Background()
	cl, _ := kgo.NewClient(kgo.ConsumerGroup("meters"), kgo.ConsumeTopics("readings"), kgo.AutoCommitMarks())
	defer cl.CommitMarkedOffsets(ctx)
	for {
		for _, f := range cl.PollFetches(ctx) {
			for _, t := range f.Topics {
				for _, p := range t.Partitions {
					if err := drain(ctx, cl, t.Topic, p); err != nil {
						return
					}
				}
			}
		}
	}
}
