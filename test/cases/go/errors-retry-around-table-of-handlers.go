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
	handlers map[string]Handler
}

func newOrdersWorker(store storage.Store) *OrdersWorker {
	w := &OrdersWorker{store: store}
	w.handlers = map[string]Handler{"refund": newRefundHandler(store), "order": newOrderHandler(store)}
	return w
}

func (w *OrdersWorker) Run(ctx context.Context, reader *kafka.Reader) error {
	for {
		msg, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := w.process(ctx, msg); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, msg); err != nil {
			return err
		}
	}
}

func (w *OrdersWorker) process(ctx context.Context, msg kafka.Message) error {
	for {
		if err := w.handlers[string(msg.Key)].Handle(ctx, msg); err == nil {
			return nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		time.Sleep(100 * time.Millisecond)
	}
}

type Handler interface {
	Handle(ctx context.Context, msg kafka.Message) error
}

type OrderHandler struct {
	store storage.Store
}

func newOrderHandler(store storage.Store) *OrderHandler {
	w := &OrderHandler{store: store}
	return w
}

func (w *OrderHandler) Handle(ctx context.Context, msg kafka.Message) error {
	return w.store.Save(ctx, msg.Key, msg.Value)
}

type RefundHandler struct {
	store storage.Store
}

func newRefundHandler(store storage.Store) *RefundHandler {
	w := &RefundHandler{store: store}
	return w
}

func (w *RefundHandler) Handle(ctx context.Context, msg kafka.Message) error {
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
