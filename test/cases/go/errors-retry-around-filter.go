// verdict: at-least-once
// clean

package main

import (
	"context"
	"log"
	"os/signal"
	"syscall"
	"time"
	"example.com/acme/storage"
	"github.com/segmentio/kafka-go"
)

type OrdersWorker struct {
	store storage.Store
}

func newOrdersWorker(store storage.Store) *OrdersWorker {
	w := &OrdersWorker{store: store}
	return w
}

func (w *OrdersWorker) Run(ctx context.Context, reader *kafka.Reader) error {
	for {
		msg, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := w.process2(ctx, msg); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, msg); err != nil {
			return err
		}
	}
}

func (w *OrdersWorker) process2(ctx context.Context, msg kafka.Message) error {
	for {
		if err := w.process(ctx, msg); err == nil {
			return nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func (w *OrdersWorker) process(ctx context.Context, msg kafka.Message) error {
	if msg.Value == nil {
		return nil
	}
	return w.store.Save(ctx, msg.Key, msg.Value)
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	reader := kafka.NewReader(kafka.ReaderConfig{
		Brokers: []string{"localhost:9092"},
		GroupID: "orders-writer",
		Topic:   "orders",
	})
	defer reader.Close()
	if err := newOrdersWorker(storage.Open("orders")).Run(ctx, reader); err != nil {
		log.Print(err)
	}
}
