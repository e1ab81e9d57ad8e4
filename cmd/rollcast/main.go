// Command rollcast forecasts what Kubernetes will do with a set of manifests.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/rollcast/rollcast/internal/cli"
)

func main() {
	// A soft limit: near it the collector works harder, where it would else let the heap double.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(1700 << 20)
	}
	// Never touched, so it takes no memory. It spares a short run the collections that a small heap sets off.
	ballast := make([]byte, 24<<20)
	status := cli.Run(cli.UntilSignalled(), os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
