// Command rollcast forecasts what Kubernetes will do with a set of manifests.
package main

import (
	"os"

	"github.com/rollcast/rollcast/internal/cli"
	"github.com/rollcast/rollcast/internal/memory"
)

func main() {
	memory.PaceCollector()
	os.Exit(cli.Run(memory.Guard(cli.UntilSignalled()), os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
