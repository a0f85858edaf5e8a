// expect: regenerated-event-id
// fixed
package main

import (
	"context"
	"encoding/json"
	"github.com/google/uuid"
	"github.com/segmentio/kafka-go"
)

type Placed struct {
	EventID string
	OrderID string
}

func publish(ctx context.Context, orderID string) (err error) {
	writer := &kafka.Writer{Topic: "orders", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll}
	for attempt := 0; attempt < 3; attempt++ {
		body, _ := json.Marshal(Placed{EventID: uuid.NewString(), OrderID: orderID})
		if err = writer.WriteMessages(ctx, kafka.Message{Key: []byte(orderID), Value: body}); err == nil {
			return nil
		}
	}
	return err
}
