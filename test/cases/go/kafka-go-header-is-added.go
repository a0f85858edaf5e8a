// verdict: at-least-once
// clean
package main

import (
	"context"

	"github.com/segmentio/kafka-go"
)

func forward(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "forwarder", Topic: "orders"})
	writer := &kafka.Writer{Topic: "archive", Balancer: &kafka.Hash{}, RequiredAcks: kafka.RequireAll}
	for {
		message, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		headers := append(message.Headers, kafka.Header{Key: "source", Value: []byte(message.Topic)})
		if err := writer.WriteMessages(ctx, kafka.Message{Key: message.Key, Value: message.Value, Headers: headers}); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, message); err != nil {
			return err
		}
	}
}
