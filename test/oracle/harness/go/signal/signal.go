// Package signal lets the schedule send the signal to stop.
package signal

import (
	"context"
	"os"

	"oracle/trial"
)

func NotifyContext(parent context.Context, _ ...os.Signal) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(parent)
	trial.Current.Stop = cancel
	return ctx, cancel
}
