// Package kafka is kafka-go's reader on one partition of four records.
package kafka

import (
	"context"
	"fmt"
	"time"

	"oracle/trial"
)

type Message struct {
	Offset     int64
	Key, Value []byte
}

type ReaderConfig struct {
	Brokers        []string
	GroupID, Topic string
	CommitInterval time.Duration
}

type Reader struct {
	run      *trial.Run
	position int64
}

func NewReader(ReaderConfig) *Reader { return &Reader{run: trial.Current} }

func (reader *Reader) FetchMessage(ctx context.Context) (Message, error) {
	if ctx.Err() == nil && reader.position == 4 {
		time.Sleep(trial.Idle)
		reader.run.Stop()
	}
	if ctx.Err() != nil {
		return Message{}, ctx.Err()
	}
	record := fmt.Sprint(reader.position)
	reader.position++
	reader.run.Reach("hand-over", record)
	return Message{reader.position - 1, []byte("order"), []byte(record)}, nil
}

func (reader *Reader) ReadMessage(ctx context.Context) (Message, error) {
	message, err := reader.FetchMessage(ctx)
	if err != nil {
		return message, err
	}
	return message, reader.CommitMessages(ctx, message)
}

// CommitMessages ignores a cancelled context, as the real one may: it selects between that and sending the commit.
func (reader *Reader) CommitMessages(_ context.Context, messages ...Message) error {
	for _, message := range messages {
		reader.run.Note("commit", message.Offset+1)
	}
	return nil
}

func (*Reader) Close() error { return nil }
