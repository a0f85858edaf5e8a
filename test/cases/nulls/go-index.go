// expect: null-record-field@hint
// fixed

package gates

import (
	"context"
	"database/sql"

	"github.com/segmentio/kafka-go"
)

func Follow(ctx context.Context, db *sql.DB) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "gates", Topic: "gates"})
	for {
		message, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		state := message.Value[0]
		if _, err := db.Exec("UPDATE gates SET state = $1", state); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, message); err != nil {
			return err
		}
	}
}
