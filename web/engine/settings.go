package engine

import (
	"errors"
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
	Accepting      string  `json:"accepting"`
	Rate           string  `json:"rate"`
	KubeVersion    string  `json:"kubeVersion"`
	Replicas       string  `json:"replicas"`
	MaxSurge       string  `json:"maxSurge"`
	MaxUnavailable string  `json:"maxUnavailable"`
	Events         []Event `json:"events"`
	// Maintenance is "drain", or empty for an upgrade.
	Maintenance string `json:"maintenance"`
	NodeCount   string `json:"nodeCount"`
	NodeSurge   string `json:"nodeSurge"`
	NodeStartup string `json:"nodeStartup"`
	Provider    string `json:"provider"`
	// Release is "install", "from=" and the name of the old side's file, or empty for no release.
	Release string `json:"release"`
	Tool    string `json:"tool"`
	Timeout string `json:"timeout"`
	Runtime string `json:"runtime"`
}

// Event is one row of the list of events. Value is a file for apply, and a count for scale.
type Event struct {
	At    string `json:"at"`
	Verb  string `json:"verb"`
	Value string `json:"value"`
}

func (e Event) text() string { return strings.TrimSuffix(e.At+":"+e.Verb+"="+e.Value, "=") }

// oldSide is the name of the file that a release starts from, if any.
func (s Settings) oldSide() string {
	if name, isFile := strings.CutPrefix(s.Release, "from="); isFile {
		return name
	}
	return ""
}

// isAside reports whether a file is another version of the input, and so no part of it.
func (s Settings) isAside(file string) bool {
	return file == s.oldSide() || slices.ContainsFunc(s.Events, func(e Event) bool { return e.Verb == "apply" && e.Value == file })
}

func (s Settings) events() (all []string) {
	for _, e := range s.Events {
		all = append(all, e.text())
	}
	return all
}

func (s Settings) tried() (all []string) {
	if s.MaxSurge != "" {
		all = append(all, "maxSurge="+s.MaxSurge)
	}
	if s.MaxUnavailable != "" {
		all = append(all, "maxUnavailable="+s.MaxUnavailable)
	}
	return all
}

// asItIs drops the what-ifs that change what there is, which a status cannot take.
func (s Settings) asItIs() Settings {
	s.Replicas = ""
	s.NodeCount = ""
	return s
}

func (s Settings) load(files []rollcast.File) (*rollcast.Manifests, error) {
	options := rollcast.Options{
		Workload: s.Workload, KubeVersion: s.KubeVersion, Startup: s.Startup, Shutdown: s.Shutdown, Accepting: s.Accepting, Runtime: s.Runtime,
	}
	var mistakes []error
	if s.Replicas != "" {
		replicas, err := strconv.Atoi(s.Replicas)
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("--replicas: %q is not a whole number", s.Replicas))
		}
		options.Replicas = &replicas
	}
	if s.NodeCount != "" {
		count, err := strconv.Atoi(s.NodeCount)
		if err != nil || count < 1 {
			mistakes = append(mistakes, fmt.Errorf("--node-count: %q is not a whole number of 1 or more", s.NodeCount))
		}
		options.NodeCount = max(count, 0)
	}
	if s.Rate != "" {
		rate, err := strconv.ParseFloat(s.Rate, 64)
		if err != nil {
			mistakes = append(mistakes, fmt.Errorf("--rate: %q is not a number of requests a second, such as 100", s.Rate))
		}
		options.Rate = rate
	}
	manifests, err := rollcast.Load(files, options)
	return manifests, errors.Join(append(mistakes, err)...)
}
