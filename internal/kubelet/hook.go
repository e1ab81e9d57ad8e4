package kubelet

import (
	"path"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/shell"
)

// PreStop is what can be told about a container's preStop hook.
type PreStop struct {
	// Place is Written if there is a hook. It points at the sleep, where there is one.
	document.Place
	// Sleep is the seconds that the hook is written to sleep.
	Sleep float64
	// OnlySleeps is false for a hook that does anything else, whose length is unknown and counts as 0.
	OnlySleeps bool
	// EndsWithSignal is set if it tells the process to stop, and does not wait for that.
	EndsWithSignal bool
	// Missing names the hook's program if the image is known to lack it.
	Missing string
}

// Seconds is how long the hook holds back SIGTERM. One whose program is missing fails at once.
func (h PreStop) Seconds() float64 {
	if h.Missing != "" {
		return 0
	}
	return h.Sleep
}

// PreStopOf reads a container's hook.
func PreStopOf(c *manifest.Container) PreStop {
	hook := c.PreStop
	switch {
	case hook == nil:
		return PreStop{Place: c.Lifecycle.Child("preStop")}
	case hook.Handler() == "sleep":
		return PreStop{Place: hook.Seconds.Place, Sleep: float64(max(hook.Seconds.Value, 0)), OnlySleeps: true}
	case len(hook.Command.Value) == 0:
		return PreStop{Place: hook.At}
	}
	script := hook.Script
	read := PreStop{Place: hook.Command.Place, Sleep: script.Sleep, OnlySleeps: !script.DoesMore, EndsWithSignal: script.EndsWithSignal}
	switch program := hook.Command.Value[0]; {
	case NeedsShell(program) && LacksShell(c):
		read.Missing = program
	case IsUnsplit(program):
		meant := shell.ReadHook([]string{"sh", "-c", program})
		read.Sleep = meant.Sleep
		read.OnlySleeps = !meant.DoesMore
		read.Missing = program
	}
	return read
}

// IsUnsplit reports whether a command's first word is a whole command line, which no program is named.
func IsUnsplit(program string) bool {
	return strings.Contains(strings.TrimSpace(program), " ") && !document.HasPlaceholder(program)
}

// NeedsShell reports whether a program is one that an image without a shell lacks.
func NeedsShell(program string) bool {
	return slices.Contains([]string{"sh", "bash", "sleep"}, path.Base(program))
}
