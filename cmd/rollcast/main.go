// Command rollcast forecasts what Kubernetes will do with a set of manifests.
package main

import (
	"os"
	"runtime"

	"github.com/rollcast/rollcast/internal/cli"
	"github.com/rollcast/rollcast/internal/memory"
)

func main() {
	// Never touched, so it takes no memory. It spares a short run the collections that a small heap sets off.
	ballast := make([]byte, 48<<20)
	status := cli.Run(memory.Guard(cli.UntilSignalled()), os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr})
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
