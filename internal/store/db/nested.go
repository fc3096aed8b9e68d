package db

import (
	"errors"
	"runtime"
	"slices"
)

// ErrNested refuses a transaction that is begun inside another. On SQLite it would wait for ever for the outer one to end.
// On MySQL it would commit by itself, or wait for the outer one's locks.
var ErrNested = errors.New("a transaction was begun inside another; pass the outer one down, or use its AfterCommit")

// A transaction's work is a closure that uses its caller's context, so the context can't show that a transaction is open.
// The call stack can: all work is called from one place, runWork.

//go:noinline
func runWork(tx *Tx, work func(*Tx) error) error { return work(tx) }

// workCallSite is the address that a call stack holds while runWork is running.
var workCallSite = func() uintptr {
	var caller [1]uintptr
	_ = runWork(nil, func(*Tx) error {
		runtime.Callers(2, caller[:]) // skips Callers and this closure
		return nil
	})
	return caller[0]
}()

// insideWork reports whether this goroutine is doing a transaction's work.
func insideWork() bool {
	var stack [128]uintptr
	depth := runtime.Callers(0, stack[:])
	return slices.Contains(stack[:depth], workCallSite)
}
