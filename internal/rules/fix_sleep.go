package rules

import (
	"fmt"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// graceWith is the grace period that fits a sleep. If the shutdown time is unknown, the process keeps the time that it had.
func graceWith(w *cluster.Workload, c *manifest.Container, sleep float64) int {
	grace := w.Template.Grace.Value
	shutdown := w.App.Times(c).Shutdown
	if !shutdown.Written || shutdown.IsNever() {
		return max(grace, 1) + int(math.Ceil(max(sleep-kubelet.PreStopOf(c).Seconds(), 0)))
	}
	return max(grace, graceFor(sleep, shutdown.Max))
}

// fixSleep makes a container's preStop hook a sleep of some length, holds what it needs for as long, and raises the grace period to fit.
func (p *pass) fixSleep(f *finding, w *cluster.Workload, c *manifest.Container, seconds int) {
	var edits []manifest.Edit
	var held []string
	grace := graceWith(w, c, float64(seconds))
	for _, other := range w.Template.Containers {
		own := seconds
		if other != c {
			own = heldFor(w, other, c, seconds)
		}
		if own == 0 {
			continue
		}
		if p.cannotSleep(other) {
			f.needs(fmt.Sprintf("the image of %s has no sleep, and Kubernetes %s no sleep action; use the application's own delay flag", other.Name, p.Cluster.Options.Version))
			return
		}
		edits = append(edits, p.sleepEdit(w, other, own))
		if other != c {
			held = append(held, other.Name)
			grace = max(grace, graceFor(float64(own), 0))
		}
	}
	summary := fmt.Sprintf("sleep %ds in preStop", seconds)
	if len(held) > 0 {
		summary += ", hold " + words.List(held, len(held)) + " too"
	}
	if grace > w.Template.Grace.Value {
		edits = append(edits, w.Set(w.Template.Grace.Place, grace))
		summary += fmt.Sprintf(", and raise the grace period to %ds", grace)
	}
	f.fix("", summary, "each pod takes that much longer to go, in drains too", edits...)
}

func (p *pass) sleepEdit(w *cluster.Workload, c *manifest.Container, seconds int) manifest.Edit {
	switch at := c.Lifecycle.Child("preStop"); {
	case c.PreStop != nil && c.PreStop.Handler() == "sleep":
		return w.Set(c.PreStop.Seconds.Place, seconds)
	case p.Cluster.Options.Version.Has(manifest.SleepAction):
		return w.Set(at, manifest.Mapping{"sleep", manifest.Mapping{"seconds", seconds}})
	default:
		return w.Set(at, manifest.Mapping{"exec", manifest.Mapping{"command", []string{"sleep", fmt.Sprint(seconds)}}})
	}
}

// heldFor is the sleep that a container needs so as not to stop under another that sleeps and goes on serving.
// It is 0 for one that is not needed, or that sees to that itself.
func heldFor(w *cluster.Workload, c, server *manifest.Container, sleep int) int {
	hook := kubelet.PreStopOf(c)
	if c.Role != manifest.Regular || hook.Written && !hook.OnlySleeps || delaysSigterm(c) {
		return 0
	}
	switch shutdown := w.App.Times(server).Shutdown; {
	case cluster.IsKnownProxy(c) && !shutdown.IsNever():
		sleep += int(math.Ceil(shutdown.Max))
	case !cluster.IsKnownProxy(c) && !cluster.PassesRequestsOn(server) && !slices.Contains(w.Traffic.Chain, c.Name):
		return 0
	}
	if hook.Seconds() >= float64(sleep) {
		return 0
	}
	return sleep
}
