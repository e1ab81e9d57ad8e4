package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast"
)

// Settings are the what-if controls, as typed. An empty one is not set.
type Settings struct {
	Workload       string  `json:"workload"`
	Startup        string  `json:"startup"`
	Shutdown       string  `json:"shutdown"`
	Replicas       string  `json:"replicas"`
	MaxSurge       string  `json:"maxSurge"`
	MaxUnavailable string  `json:"maxUnavailable"`
	Events         []Event `json:"events"`
	// Maintenance is "drain", or empty for an upgrade.
	Maintenance string `json:"maintenance"`
	NodeCount   string `json:"nodeCount"`
	NodeSurge   string `json:"nodeSurge"`
	Provider    string `json:"provider"`
}

// Event is one row of the list of events. Value is a file for apply, and a count for scale.
type Event struct {
	At    string `json:"at"`
	Verb  string `json:"verb"`
	Value string `json:"value"`
}

func (s Settings) applies(file string) bool {
	return slices.ContainsFunc(s.Events, func(e Event) bool { return e.Verb == "apply" && e.Value == file })
}

func (s Settings) events() (all []string) {
	for _, e := range s.Events {
		all = append(all, strings.TrimSuffix(e.At+":"+e.Verb+"="+e.Value, "="))
	}
	return all
}

func (s Settings) tried() (all []string) {
	for _, setting := range [][2]string{{"maxSurge", s.MaxSurge}, {"maxUnavailable", s.MaxUnavailable}} {
		if setting[1] != "" {
			all = append(all, setting[0]+"="+setting[1])
		}
	}
	return all
}

func (s Settings) load(files []rollcast.File) (*rollcast.Manifests, error) {
	options := rollcast.Options{Workload: s.Workload, Startup: s.Startup, Shutdown: s.Shutdown}
	if s.Replicas != "" {
		replicas, err := strconv.Atoi(s.Replicas)
		if err != nil {
			return nil, fmt.Errorf("--replicas: %q is not a whole number", s.Replicas)
		}
		options.Replicas = &replicas
	}
	if s.NodeCount != "" {
		var err error
		options.NodeCount, err = strconv.Atoi(s.NodeCount)
		if err != nil || options.NodeCount < 1 {
			return nil, fmt.Errorf("--node-count: %q is not a whole number of 1 or more", s.NodeCount)
		}
	}
	return rollcast.Load(files, options)
}

// command is the command line that gives the same result.
func (s Settings) command(name string, paths []string) []string {
	args := append([]string{name}, paths...)
	flag := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				args = append(args, flag, value)
			}
		}
	}
	flag("--workload", s.Workload)
	flag("--startup", s.Startup)
	flag("--shutdown", s.Shutdown)
	flag("--replicas", s.Replicas)
	flag("--node-count", s.NodeCount)
	switch name {
	case "rollout":
		flag("--try", s.tried()...)
		flag("--at", s.events()...)
	case "drain":
		args = append(args, "--delete-emptydir-data")
	case "upgrade":
		flag("--provider", s.Provider)
		flag("--max-surge", s.NodeSurge)
	}
	return args
}

// shellLine quotes what a shell would act on, since a shared link chooses these words.
func shellLine(args []string) string {
	const harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=_"
	words := []string{"rollcast"}
	for _, arg := range args {
		if arg == "" || strings.Trim(arg, harmless) != "" {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
