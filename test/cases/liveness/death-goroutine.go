// expect: consumer-dies-silently@warning

package gates

import (
	"context"
	"database/sql"
	"log"

	"github.com/segmentio/kafka-go"
)

func follow(ctx context.Context, db *sql.DB) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "gates", Topic: "gates"})
	defer reader.Close()
	for {
		message, err := reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if _, err := db.Exec("UPDATE gates SET state = $1", message.Value); err != nil {
			return err
		}
		if err := reader.CommitMessages(ctx, message); err != nil {
			return err
		}
	}
}

func Start(ctx context.Context, db *sql.DB) {
	go func() {
		if err := follow(ctx, db); err != nil {
			log.Printf("stopped: %v", err)
		}
	}()
}
