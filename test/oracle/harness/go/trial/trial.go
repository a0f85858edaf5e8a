// Package trial is one program under one schedule. schedules.ts describes the fields and the trace.
package trial

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"
)

// Idle is how long a program with nothing left to read goes on before it is stopped. It outlasts every slow write.
const Idle = 30_000 * time.Second

// maxTimedWaits ends a run in which an endless retry times out again and again, behind its own earlier attempts.
const maxTimedWaits = 1000

type Run struct {
	Stop           func()
	schedule       []string
	trace          []string
	faultyAttempts int64
	timedWaits     int
	isOver         bool
}

var Current *Run

// RunToEnd returns the trace when the program has ended, or has hung.
func RunToEnd(program func(), schedule string) string {
	run := &Run{schedule: strings.Split(schedule, ",")}
	run.faultyAttempts = run.number(2)
	Current = run
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		program()
	}()
	select {
	case <-ended:
	case <-time.After(2 * Idle):
	}
	run.isOver = true
	// What the program left running ends now, and not in the middle of the next run.
	run.Stop()
	time.Sleep(Idle)
	return strings.Join(run.trace, " ")
}

func (run *Run) number(field int) (value int64) {
	fmt.Sscan(run.schedule[field], &value)
	return value
}

func (run *Run) Note(kind string, offset any) {
	if !run.isOver {
		run.trace = append(run.trace, fmt.Sprint(kind, ":", offset))
	}
}

func (run *Run) Reach(moment, record string) {
	if record == run.schedule[0] && moment == run.schedule[7] {
		run.Stop()
	}
}

func (run *Run) Limit(length time.Duration) time.Duration {
	if run.timedWaits++; run.timedWaits > maxTimedWaits {
		run.isOver = true
		run.Stop()
	}
	if length.Milliseconds() == run.number(8) {
		return 200 * time.Millisecond
	}
	return length
}

func (run *Run) Write(ctx context.Context, kind, record string) error {
	if run.isOver {
		runtime.Goexit()
	}
	isVictim, milliseconds, fails := record == run.schedule[0], int64(10), "false"
	if kind == run.schedule[1] {
		run.Reach("write", record)
	}
	if isVictim && kind == "rescue" {
		milliseconds, fails = run.number(5), run.schedule[6]
	}
	if isVictim && kind == run.schedule[1] && run.faultyAttempts > 0 {
		run.faultyAttempts--
		milliseconds, fails = run.number(3), run.schedule[4]
	}
	time.Sleep(time.Duration(milliseconds) * time.Millisecond)
	if fails == "true" {
		return errors.New("the store is down")
	}
	if ctx.Err() == nil {
		run.Note(kind, record)
	}
	return ctx.Err()
}
