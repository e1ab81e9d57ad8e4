// Command rollcast forecasts what Kubernetes will do with a set of manifests.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/rollcast/rollcast/internal/cli"
)

func main() {
	// A soft limit: near it the collector works harder, where it would else let the heap double.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(1700 << 20)
	}
	// Never touched, so it takes no memory. It spares a short run the collections that a small heap sets off.
	ballast := make([]byte, 24<<20)
	status := cli.Run(untilSignalled(), os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

func untilSignalled() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if <-signals == syscall.SIGTERM {
			cancel(cli.ErrTerminated)
		}
		cancel(nil)
	}()
	return ctx
}
