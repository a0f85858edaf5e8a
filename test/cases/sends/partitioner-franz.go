// expect: key-ignored-by-partitioner@warning
// fixed
package doors

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"
)

func Opened(ctx context.Context, door string) error {
	client, err := kgo.NewClient(kgo.RecordPartitioner(kgo.RoundRobinPartitioner()))
	if err != nil {
		return err
	}
	defer client.Close()
	return client.ProduceSync(ctx, &kgo.Record{Topic: "doors", Key: []byte(door)}).FirstErr()
}
