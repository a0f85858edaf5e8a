//go:build !fast

package main

import "example.org/store"

func handle(order []byte) error {
	return store.Save(order)
}
