// forbid: key-ignored-by-partitioner
package doors

import (
	"context"

	"github.com/google/uuid"
	"github.com/segmentio/kafka-go"
)

func Keyless(ctx context.Context, line []byte) error {
	writer := &kafka.Writer{Topic: "lines", Balancer: &kafka.LeastBytes{}}
	return writer.WriteMessages(ctx, kafka.Message{Value: line})
}

func Random(ctx context.Context, line []byte) error {
	writer := &kafka.Writer{Topic: "lines"}
	return writer.WriteMessages(ctx, kafka.Message{Key: []byte(uuid.NewString()), Value: line})
}

func Chosen(ctx context.Context, balancer kafka.Balancer, door string) error {
	writer := &kafka.Writer{Topic: "doors", Balancer: balancer}
	return writer.WriteMessages(ctx, kafka.Message{Key: []byte(door)})
}

func Later(ctx context.Context, ordered bool, door string) error {
	writer := &kafka.Writer{Topic: "doors"}
	if ordered {
		writer.Balancer = &kafka.Hash{}
	}
	return writer.WriteMessages(ctx, kafka.Message{Key: []byte(door)})
}

func Given(ctx context.Context, writer *kafka.Writer, door string) error {
	return writer.WriteMessages(ctx, kafka.Message{Key: []byte(door)})
}
