package main

import "context"

type Ticket struct{ saved context.Context }

func (t *Ticket) Wait() { <-t.saved.Done() }
