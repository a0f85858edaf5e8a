// verdict: no-guarantee
// expect: failure-skips-record
package main

import (
	"bytes"
	"context"
	"example.com/store"
	"github.com/segmentio/kafka-go"
	"log"
	"sync"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func render(record kafka.Message) (string, error) {
	buffer := buffers.Get().(*bytes.Buffer)
	buffer.Reset()
	defer buffers.Put(buffer)
	buffer.Write(record.Value)
	return buffer.String(), nil
}

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		text, err := render(record)
		if err != nil {
			log.Println(err)
		}
		if err := store.Put(ctx, text); err != nil {
			log.Println(err)
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
