// Command rollcast forecasts what Kubernetes will do with a set of manifests.
package main

import (
	"context"
	"os"

	"github.com/rollcast/rollcast/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
