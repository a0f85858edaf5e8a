// Package errgroup stands in for golang.org/x/sync/errgroup, so that the build downloads nothing.
package errgroup

import "sync"

type Group struct {
	running sync.WaitGroup
	first   error
}

func (group *Group) Go(task func() error) {
	group.running.Add(1)
	go func() {
		defer group.running.Done()
		if err := task(); group.first == nil {
			group.first = err
		}
	}()
}

func (group *Group) Wait() error {
	group.running.Wait()
	return group.first
}
