package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
)

var errTerminated = errors.New("terminated")

// UntilSignalled is a context that SIGINT or SIGTERM cancels.
func UntilSignalled() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if <-signals == syscall.SIGTERM {
			cancel(errTerminated)
		}
		cancel(nil)
	}()
	return ctx
}

// uninterrupted has a signal wait for a write, so that the file is wholly old or wholly new.
func (a *app) uninterrupted(write func() error) error {
	a.writing.Lock()
	defer a.writing.Unlock()
	return write()
}
