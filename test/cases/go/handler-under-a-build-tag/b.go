//go:build fast

package main

import "example.org/store"

func handle(order []byte) error {
	go store.Save(order)
	return nil
}
