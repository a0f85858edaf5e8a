// verdict: at-least-once
// clean
package main

import (
	"context"
	"errors"
	"example.com/store"
	"github.com/segmentio/kafka-go"
	"log"
)

func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "orders", Topic: "orders"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		err0 := store.Save0(ctx, record.Value)
		err1 := store.Save1(ctx, record.Value)
		err2 := store.Save2(ctx, record.Value)
		err3 := store.Save3(ctx, record.Value)
		err4 := store.Save4(ctx, record.Value)
		err5 := store.Save5(ctx, record.Value)
		err6 := store.Save6(ctx, record.Value)
		err7 := store.Save7(ctx, record.Value)
		err8 := store.Save8(ctx, record.Value)
		err9 := store.Save9(ctx, record.Value)
		err10 := store.Save10(ctx, record.Value)
		err11 := store.Save11(ctx, record.Value)
		err12 := store.Save12(ctx, record.Value)
		err13 := store.Save13(ctx, record.Value)
		if err := errors.Join(err0, err1, err2, err3, err4, err5, err6, err7, err8, err9, err10, err11, err12, err13); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}

func main() { log.Fatal(run(context.Background())) }
