// verdict: at-most-once

package main

import (
	"context"
	"errors"
	"log"
	"os/signal"
	"syscall"
	"time"
	"example.com/acme/storage"
	"github.com/segmentio/kafka-go"
)

type OrdersWorker struct {
	store storage.Store
	jobs chan Job
	deadLetters storage.DeadLetters
}

func newOrdersWorker(store storage.Store) *OrdersWorker {
	w := &OrdersWorker{store: store}
	w.jobs = make(chan Job, 64)
	go w.runJobs()
	w.deadLetters = storage.OpenDeadLetters("orders")
	return w
}

func (w *OrdersWorker) Run(ctx context.Context, reader *kafka.Reader) error {
	for {
		msg, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := w.process3(ctx, msg); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, msg); err != nil {
			return err
		}
	}
}

func (w *OrdersWorker) process3(ctx context.Context, msg kafka.Message) error {
	for attempt := 1; ; attempt++ {
		err := w.process2(ctx, msg)
		if err == nil {
			return nil
		}
		if attempt == 3 {
			return w.deadLetters.Publish(ctx, msg.Key, msg.Value)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func (w *OrdersWorker) process2(ctx context.Context, msg kafka.Message) error {
	done := make(chan error, 1)
	go func() {
		done <- nil
		if err := w.process(ctx, msg); err != nil {
			log.Print("background work failed")
		}
	}()
	select {
	case outcome := <-done:
		return outcome
	case <-time.After(10*time.Second):
		return errors.New("the store is too slow")
	}
}

func (w *OrdersWorker) process(ctx context.Context, msg kafka.Message) error {
	done := make(chan error, 1)
	w.jobs <- Job{ctx: ctx, msg: msg, done: done}
	outcome := <-done
	return outcome
}

func (w *OrdersWorker) runJobs() {
	for job := range w.jobs {
		ctx, msg, done := job.ctx, job.msg, job.done
		done <- w.store.Save(ctx, msg.Key, msg.Value)
	}
}

type Job struct {
	ctx  context.Context
	msg  kafka.Message
	done chan error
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
