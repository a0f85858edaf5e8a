// verdict: at-least-once
package main

import (
	"context"
	"os"
	"reflect"

	"github.com/segmentio/kafka-go"
)

type settings struct {
	Group string `env:"BILLING_GROUP"`
}

func fill(target any) {
	value := reflect.ValueOf(target).Elem()
	for i := 0; i < value.NumField(); i++ {
		value.Field(i).SetString(os.Getenv(value.Type().Field(i).Tag.Get("env")))
	}
}

func main() {
	ctx := context.Background()
	s := &settings{}
	fill(s)
	reader := kafka.NewReader(kafka.ReaderConfig{Topic: "orders", GroupID: s.Group})
	for {
		m, err := reader.FetchMessage(ctx)
		if err != nil {
			return
		}
		if err := ledger.Save(ctx, m.Value); err != nil {
			return
		}
		if err := reader.CommitMessages(ctx, m); err != nil {
			return
		}
	}
}
