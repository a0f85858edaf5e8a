package main

import (
	"context"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"oracle/trial"
)

var programs = map[int]func(){}

func limit(length time.Duration) time.Duration { return trial.Current.Limit(length) }

// withTimeout lags behind its parent. A real parent is cancelled before its children, and work may end in between.
func withTimeout(parent context.Context, length time.Duration) (context.Context, context.CancelFunc) {
	child, cancel := context.WithTimeout(context.Background(), length)
	go func() {
		select {
		case <-parent.Done():
			time.Sleep(time.Second)
			cancel()
		case <-child.Done():
		}
	}()
	return child, cancel
}

func main() {
	log.SetOutput(io.Discard)
	plans, err := os.ReadFile("plan.txt")
	if err != nil {
		panic(err)
	}
	var lines []string
	for index, plan := range strings.Fields(string(plans)) {
		var traces []string
		for _, schedule := range strings.Split(plan, ";") {
			traces = append(traces, trial.RunToEnd(programs[index], schedule))
		}
		lines = append(lines, strings.Join(traces, ";"))
	}
	if err := os.WriteFile("traces.txt", []byte(strings.Join(lines, "\n")), 0o644); err != nil {
		panic(err)
	}
}
