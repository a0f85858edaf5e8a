// expect: publish-before-db-commit@warning
package checkout

import (
	"context"
	"database/sql"

	"github.com/segmentio/kafka-go"
)

func Place(ctx context.Context, db *sql.DB, writer *kafka.Writer, body []byte) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, "INSERT INTO orders VALUES ($1)", body); err != nil {
		return err
	}
	if err := writer.WriteMessages(ctx, kafka.Message{Value: body}); err != nil { // <- publish-before-db-commit
		return err
	}
	return tx.Commit()
}

func PlaceFirst(ctx context.Context, db *sql.DB, writer *kafka.Writer, body []byte) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, "INSERT INTO orders VALUES ($1)", body); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	return writer.WriteMessages(ctx, kafka.Message{Value: body})
}
