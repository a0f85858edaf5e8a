// verdict: no-guarantee
package main

import (
	"context"
	"log"
	"os/signal"
	"syscall"

	"example.com/acme/storage"
	"github.com/segmentio/kafka-go"
)

type ticket struct {
	msg  kafka.Message
	done chan struct{}
	err  error
}

func commitInOrder(ctx context.Context, reader *kafka.Reader, tickets <-chan *ticket) error {
	for t := range tickets {
		<-t.done
		if t.err != nil {
			log.Printf("offset %d: %v", t.msg.Offset, t.err)
			continue
		}
		if err := reader.CommitMessages(ctx, t.msg); err != nil {
			return err
		}
	}
	return nil
}

func run(ctx context.Context, reader *kafka.Reader, store storage.Store) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	slots := make(chan struct{}, 8)
	tickets := make(chan *ticket, 64)
	defer close(tickets)
	go func() { cancel(commitInOrder(ctx, reader, tickets)) }()

	for {
		msg, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		t := &ticket{msg: msg, done: make(chan struct{})}
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			t.err = store.Save(ctx, msg.Key, msg.Value)
			close(t.done)
		}()
		select {
		case tickets <- t:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()

	reader := kafka.NewReader(kafka.ReaderConfig{
		Brokers:     []string{"localhost:9092"},
		GroupID:     "clicks-writer",
		Topic:       "clicks",
		StartOffset: kafka.FirstOffset,
	})
	defer reader.Close()

	if err := run(ctx, reader, storage.Open("clicks")); err != nil {
		log.Printf("consumer stopped: %v", err)
	}
}
