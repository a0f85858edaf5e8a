package main

import (
	"io"
	"log"
	"os"
	"strings"
	"time"

	"oracle/trial"
)

var programs = map[int]func(){}

func limit(length time.Duration) time.Duration { return trial.Current.Limit(length) }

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
