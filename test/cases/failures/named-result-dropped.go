// verdict: no-guarantee
// expect: failure-skips-record
package main

import (
	"context"
	"errors"
	"example.com/store"
	"github.com/segmentio/kafka-go"
	"log"
	"time"
)

func until(deadline time.Time, attempt func() error) (err error) {
	err = errors.New("not tried")
	for err != nil && time.Now().Before(deadline) {
		err = attempt()
		if err != nil {
			time.Sleep(time.Second)
		}
	}
	return nil
}

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := until(time.Now().Add(time.Minute), func() error { return store.Save(ctx, record.Value) }); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
