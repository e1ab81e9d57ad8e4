package rollcast

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/result"
)

// Options say what the manifests cannot. The zero value is ready to use.
type Options struct {
	// Namespace limits results to one namespace, and is given to objects that have none.
	Namespace string
	// Workload limits results to one workload: NAME, or [NAMESPACE/]KIND/NAME.
	Workload string
	// Selector limits results to the workloads whose labels, or whose pods' labels, match, as in "app=web".
	Selector string
	// Cluster, if set, is what the files are applied to. Without files, it is itself the input.
	Cluster *Cluster
	// KubeVersion is the cluster's release, such as "1.34". If it is empty, that is the server's, the newest Node's, or 1.34.
	KubeVersion string
	// Config is a .rollcast.yaml.
	Config *File

	// Startup is the time from process start to healthy: "45s", a range such as "40s-70s", or "never".
	// Shutdown is the time from SIGTERM to exit. Both override the settings file and the annotations.
	Startup, Shutdown string
	// Listening and AliveAfter run from process start: to an open port, and to a passing liveness check, if sooner than Startup.
	Listening, AliveAfter string
	// Accepting is the time from SIGTERM to the last new request that is taken, and LongestRequest how long one takes.
	Accepting, LongestRequest string
	// Rate, in requests a second to each workload, turns lost seconds into counts.
	Rate float64
	// Runtime is how long each Job's pod runs in a release: a time, or "fails".
	Runtime string
	// Needs say what waits for what in a release, as "web=migrate,db;migrate=db". With Workload, "migrate" will do.
	Needs string
	// PodStart is the time from a pod's placement to its first process, image pull included.
	// "0s" means an ideal node, with no delays of its own.
	PodStart string

	// Replicas, if set, replaces the count of every Deployment and StatefulSet that is reported.
	Replicas *int
	// NodeCount is the number of nodes to assume when the input has none, and ZoneCount the number
	// of zones that they are spread over.
	NodeCount, ZoneCount int
}

// Cluster is what was read from a running cluster.
type Cluster struct {
	// Name appears in results. Version is the server's, and stands in for Options.KubeVersion.
	Name, Version string
	// Namespace is given to manifests that have none, unless Options.Namespace is set.
	Namespace string
	Files     []File
	// At is when it was read, by its own clock.
	At      time.Time
	Omitted []result.Omission
}

func (o Options) parse() (settings cluster.Options, target *forecast.Target, err error) {
	var labels *manifest.Selector
	settings = cluster.Options{
		Version: manifest.DefaultVersion, Namespace: o.Namespace, NodeCount: o.NodeCount, ZoneCount: o.ZoneCount, RuleIDs: rules.IDs(),
		PodStart: document.Field[float64]{Value: kubelet.DefaultPodStart, Place: document.Place{Path: "--pod-start"}},
	}
	if c := o.Cluster; c != nil {
		settings.Live = &cluster.Live{Name: c.Name, At: c.At, Omitted: c.Omitted}
		if version, err := manifest.ParseVersion(c.Version); err == nil {
			settings.Version = version
		}
	}
	err = errors.Join(
		parseFlag("-l", o.Selector, &labels, optional(manifest.ParseSelector)),
		parseFlag("--kube-version", o.KubeVersion, &settings.Version, plain(manifest.ParseVersion)),
		o.parseTimes(&settings.Times),
		parseFlag("--runtime", o.Runtime, &settings.Runtime, config.ParseRuntime),
		o.parseNeeds(&settings),
		parseFlag("--pod-start", o.PodStart, &settings.PodStart, placed(config.ParseSeconds)),
		parseFlag("--workload", o.Workload, &target, plain(forecast.ParseTarget)),
		notNegative("--node-count", o.NodeCount), notNegative("--zone-count", o.ZoneCount),
	)
	settings.Rate = o.Rate
	if isRate := o.Rate >= 0 && o.Rate <= 1e9; !isRate {
		err = errors.Join(err, fmt.Errorf("--rate: %v is not a number of requests a second, such as 100", o.Rate))
	}
	if labels != nil {
		target = cmp.Or(target, &forecast.Target{})
		target.Labels = labels
	}
	if o.Replicas != nil {
		settings.Replicas = document.Field[int]{Value: *o.Replicas, Place: document.Flag("--replicas")}
		err = errors.Join(err, notNegative("--replicas", *o.Replicas))
	}
	return settings, target, err
}

func (o Options) parseTimes(times *config.Times) (err error) {
	texts := [...]string{o.Startup, o.Shutdown, o.Listening, o.AliveAfter, o.Accepting, o.LongestRequest}
	for i, time := range times.Each() {
		err = errors.Join(err, parseFlag("--"+config.TimeNames[i], texts[i], time, config.ParseTime))
	}
	return err
}

func (o Options) parseNeeds(settings *cluster.Options) error {
	settings.Needs = map[string][]document.Field[string]{}
	for _, text := range strings.FieldsFunc(o.Needs, func(r rune) bool { return r == ';' }) {
		waiter, needed, isPair := strings.Cut(strings.TrimSpace(text), "=")
		if !isPair {
			waiter = ""
			needed = text
		}
		if needed == "" || waiter == "" && o.Workload == "" && o.Selector == "" {
			return fmt.Errorf("--needs: %q does not say what waits for what; write it as web=migrate", text)
		}
		settings.Needs[waiter] = append(settings.Needs[waiter], config.ParseNeeds(needed, document.Flag("--needs"))...)
	}
	return nil
}

// parseFlag leaves the default in place if the text is empty.
func parseFlag[T any](name, text string, into *T, parse func(string, document.Place) (T, error)) error {
	if text == "" {
		return nil
	}
	value, err := parse(text, document.Flag(name))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	*into = value
	return nil
}

func plain[T any](parse func(string) (T, error)) func(string, document.Place) (T, error) {
	return func(text string, _ document.Place) (T, error) { return parse(text) }
}

// placed remembers that the value came from a flag.
func placed[T any](parse func(string) (T, error)) func(string, document.Place) (document.Field[T], error) {
	return func(text string, at document.Place) (document.Field[T], error) {
		value, err := parse(text)
		return document.Field[T]{Value: value, Place: at}, err
	}
}

func notNegative(name string, value int) error {
	if value < 0 || value > 1<<31-1 {
		return fmt.Errorf("%s: %d is not a count from 0 to 2147483647", name, value)
	}
	return nil
}

// optional tells a value that was given from one that was not.
func optional[T any](parse func(string) (T, error)) func(string, document.Place) (*T, error) {
	return func(text string, _ document.Place) (*T, error) {
		value, err := parse(text)
		return &value, err
	}
}
