// expect: key-ignored-by-partitioner@warning
// fixed
package doors

import (
	"context"

	"github.com/segmentio/kafka-go"
)

func Opened(ctx context.Context, door string) error {
	writer := &kafka.Writer{ // <- key-ignored-by-partitioner
		Topic:        "doors",
		RequiredAcks: kafka.RequireAll,
	}
	defer writer.Close()
	return writer.WriteMessages(ctx, kafka.Message{Key: []byte(door), Value: []byte("open")})
}

func Closed(ctx context.Context, doors []string) error {
	writer := kafka.NewWriter(kafka.WriterConfig{
		Topic:    "doors",
		Balancer: &kafka.LeastBytes{}, // <- key-ignored-by-partitioner
	})
	defer writer.Close()
	var batch []kafka.Message
	for _, door := range doors {
		batch = append(batch, kafka.Message{Key: []byte(door), Value: []byte("closed")})
	}
	return writer.WriteMessages(ctx, batch...)
}
