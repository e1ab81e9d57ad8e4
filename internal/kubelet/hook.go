package kubelet

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/manifest"
)

// PreStop is what can be told about a container's preStop hook.
type PreStop struct {
	// Place is Written if there is a hook. It points at the sleep, where there is one.
	document.Place
	// Sleep is the seconds that the hook is written to sleep.
	Sleep float64
	// OnlySleeps is false for a hook that does anything else, whose length is unknown and counts as 0.
	OnlySleeps bool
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

var sleepCommand = lazy.Regexp(`(?:^|[\s;&|('"])(?:/[\w/]*/)?sleep\s+['"]?(\d+(?:\.\d+)?|infinity)([smhd]?)\b['"]?`)

var unitSeconds = map[string]float64{"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}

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
	read := PreStop{Place: hook.Command.Place}
	command := hook.Command.Value
	if NeedsShell(command[0]) && LacksShell(c) {
		read.Missing = command[0]
	}
	if len(command) > 2 && strings.HasSuffix(path.Base(command[0]), "sh") && strings.HasPrefix(command[1], "-") {
		command = command[2:]
	}
	script := strings.Join(command, " ")
	branches := strings.Contains(script, "||") || strings.Contains(script, "else")
	for _, match := range sleepCommand().FindAllStringSubmatch(script, -1) {
		seconds, _ := strconv.ParseFloat(match[1], 64) // the pattern admits only numbers and "infinity"
		seconds *= unitSeconds[match[2]]
		if branches {
			read.Sleep = max(read.Sleep, seconds)
		} else {
			read.Sleep += seconds
		}
	}
	rest := strings.Trim(sleepCommand().ReplaceAllString(script, ""), " ;&\n")
	read.OnlySleeps = rest == "" || rest == "exec"
	return read
}

// NeedsShell reports whether a program is one that an image without a shell lacks.
func NeedsShell(program string) bool {
	return slices.Contains([]string{"sh", "bash", "sleep"}, path.Base(program))
}
