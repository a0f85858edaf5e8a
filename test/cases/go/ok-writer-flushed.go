// verdict: at-least-once
// clean

package main

import (
	"bufio"
	"os"
	"context"

	"github.com/segmentio/kafka-go"
)

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{Brokers: []string{"kafka:9092"}, GroupID: "billing", Topic: "orders"})
	file, _ := os.Create("orders.log")
	out := bufio.NewWriter(file)
	for {
		message, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if _, err := out.Write(message.Value); err != nil {
			return err
		}
		if err := out.Flush(); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, message); err != nil {
			return err
		}
	}
}
