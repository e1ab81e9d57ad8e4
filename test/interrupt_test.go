package test

import (
	"bytes"
	"context"
	"io"
	"testing"

	"github.com/rollcast/rollcast/internal/cli"
)

func TestAnInterruptEndsTheRunEvenWhileItIsReading(t *testing.T) {
	in, feed := io.Pipe()
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		_, _ = feed.Write([]byte("# returns once it is being read\n"))
		interrupt()
	}()
	var stderr bytes.Buffer
	if status := cli.Run(ctx, []string{"rollcast", "upgrade", "-"}, cli.Streams{In: in, Out: io.Discard, Err: &stderr}); status != 130 || stderr.String() != "rollcast: interrupted\n" {
		t.Errorf("exit status %d, and %q", status, &stderr)
	}
}
