// verdict: at-least-once
// clean
package main

import (
	"context"
	"database/sql"
	"errors"

	"github.com/segmentio/kafka-go"
)

type FatalError struct{ Err error }

func (e FatalError) Error() string { return e.Err.Error() }

func remove(db *sql.DB, id []byte) error {
	if _, err := db.Exec("DELETE FROM parcels WHERE id = $1", id); err != nil {
		return FatalError{err}
	}
	return nil
}

func handle(db *sql.DB, record kafka.Message) error {
	err := remove(db, record.Value)
	if errors.As(err, &FatalError{}) {
		return err
	}
	return nil
}

func run(ctx context.Context, db *sql.DB) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "depot", Topic: "parcels"})
	for {
		record, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := handle(db, record); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, record); err != nil {
			return err
		}
	}
}
