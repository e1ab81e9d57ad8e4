package rules

import (
	"fmt"
	"math"
	"path"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// The values that advice suggests.
const (
	// startMargin is how much longer than the slowest known start a startup probe should allow.
	startMargin   = 1.5
	startupPeriod = 5
	// drainSleep covers endpoint removal in a cluster.
	drainSleep  = 10
	graceMargin = 5
)

// failuresFor is the failureThreshold at which even the earliest kill leaves a start its margin.
func failuresFor(startup float64, period int) int {
	return int(math.Ceil(startup*startMargin/float64(period))) + 1
}

// graceFor is a grace period that fits a sleep and a shutdown, rounded up to a multiple of 5.
func graceFor(sleep, shutdown float64) int {
	return int(math.Ceil((sleep+shutdown+graceMargin)/5)) * 5
}

// startupAdvice says how to give a container time for a start of some length.
func startupAdvice(c *manifest.Container, startup float64) string {
	switch {
	case math.IsInf(startup, 1):
		return "no probe setting helps an application that never gets healthy"
	case c.Startup != nil:
		period := c.Startup.Period.Value
		failures := failuresFor(startup, period)
		return fmt.Sprintf("raise the startup probe's failureThreshold to %d, which allows at least %s",
			failures, words.Seconds(float64((failures-1)*period)))
	default:
		failures := failuresFor(startup, startupPeriod)
		return fmt.Sprintf("add a startupProbe with the same check, periodSeconds: %d and failureThreshold: %d, which allows at least %s; "+
			"leave the liveness probe as it is", startupPeriod, failures, words.Seconds(float64((failures-1)*startupPeriod)))
	}
}

// adviseSleep says how to hold SIGTERM back until requests stop arriving, and offers that as the fix.
func (p *pass) adviseSleep(f *finding, w *cluster.Workload, c *manifest.Container) {
	sleep := p.pod(w).SleepAdvised(&w.Traffic, c)
	f.help("set lifecycle.preStop to `sleep: {seconds: %d}`", sleep)
	switch {
	case p.cannotSleep(c):
		f.help("%s", delayWithoutSleep(c, sleep))
	case !p.Cluster.Options.Version.Has(manifest.SleepAction):
		f.help("set lifecycle.preStop to `exec: {command: [sleep, \"%d\"]}`", sleep)
	}
	if grace := graceWith(w, c, float64(sleep)); grace > w.Template.Grace.Value {
		f.Help += fmt.Sprintf(" and raise terminationGracePeriodSeconds to %d", grace)
	}
	p.fixSleep(f, w, c, sleep)
}

// cannotSleep reports whether neither the kubelet nor the image can sleep in a hook.
func (p *pass) cannotSleep(c *manifest.Container) bool {
	return !p.Cluster.Options.Version.Has(manifest.SleepAction) && kubelet.LacksShell(c)
}

// delayWithoutSleep says how to hold back the shutdown of a container that cannotSleep.
func delayWithoutSleep(c *manifest.Container, seconds int) string {
	switch name := path.Base(c.Repository()); {
	case name == "cloud-sql-proxy" || name == "alloydb-auth-proxy":
		return fmt.Sprintf("the image is distroless, so give the proxy --min-sigterm-delay=%ds, or use its -alpine tag with a preStop sleep", seconds)
	case kubelet.IsDistrolessTag(c):
		return fmt.Sprintf("the image is distroless, so use its -alpine tag with a preStop sleep of %ds", seconds)
	}
	return fmt.Sprintf("the image has no sleep, so delay its shutdown by %ds with the application's own flag", seconds)
}
