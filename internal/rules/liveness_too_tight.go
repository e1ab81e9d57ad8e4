package rules

import (
	"fmt"
	"math"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var livenessTooTight = Rule{
	ID: "liveness-too-tight", Severity: result.Warning, check: checkLivenessTooTight,
	Doc: Doc{
		Summary: "A probe leaves so little room that it will sometimes kill a healthy container.",
		Symptoms: []string{
			"RESTARTS is 1 on some pods after every deploy",
			"Liveness probe failed: context deadline exceeded (Client.Timeout exceeded while awaiting headers)",
			"Liveness probe failed: command timed out",
		},
		Why: "Probe ticks run from the moment the kubelet takes the pod, so an image pull or an init container moves the " +
			"kill anywhere within its window. A timeout of 1 s is easily passed under CPU throttling, above all by an " +
			"exec probe, which must start a process first.",
		Fires: "The declared start time is above 80% of the earliest kill and below the latest; or a liveness probe has a 1 " +
			"s timeout with failureThreshold 1 or an exec handler; or no start time is declared, there is no startup " +
			"probe, and the readiness delay reaches the latest kill. A start time measured from Pods counts if the probe " +
			"makes the same check as readiness, or is tighter than the one that those Pods ran under. Also a served workload's HTTP " +
			"liveness probe with a 1 s timeout, if its path is /, or if the workload is exposed, has a CPU limit, and the probe repeats " +
			"readiness's check with no longer a span.",
		Quiet: "Any other HTTP, TCP or gRPC probe has a threshold of 2 or more, the image is nginx, httpd or Caddy, or the exec probe only runs cat, test, true, ls, " +
			"stat or pgrep.",
		Fix: "For a slow start, add a startup probe with room to spare. For a tight timeout, allow 3 to 5 s and 3 " +
			"failures.",
	},
}

// safeShare of the earliest kill is the most that a start should take.
const safeShare = 0.8

func checkLivenessTooTight(p *pass) {
	for w, c := range p.containers() {
		if guard := kubelet.Guard(c); guard != nil {
			p.tightStart(w, c, guard)
		}
		if probe := c.Liveness; probe != nil && probe.Timeout.Value == 1 && !kubelet.Errors(c, probe) && !kubelet.IsTrivial(probe.Command.Value) {
			p.tightTimeout(w, c, probe)
		}
	}
}

func (p *pass) tightStart(w *cluster.Workload, c *manifest.Container, guard *manifest.Probe) {
	early, late := kubelet.KillWindow(guard)
	window := words.Between(early, late)
	switch startup := p.pod(w).PassesAfter(c, guard); {
	case startup.Bound != nil:
		p.tightAsMeasured(w, c, guard)
	case startup.Written && startup.Max > safeShare*early && startup.Max < late:
		risk := "so some starts are killed"
		if startup.Max <= early {
			risk = "so a slightly slower start is killed"
		}
		p.report(&w.Object, guard.At, "%s needs %s to start and its %s probe kills at %s, %s", subject(w, c), startup, guard.Name, window, risk).
			killWindow(guard).label(startup.Place, "start time %s", startup).help("%s", startupAdvice(c, startup.Max)).
			mayBeAliveSooner(w, c, guard).fixStartup(w, c, startup.Max)
	case !startup.Written && c.Startup == nil && c.Readiness != nil && float64(c.Readiness.Delay.Value) >= late:
		delay := c.Readiness.Delay
		p.report(&w.Object, guard.At, "%s expects to need %ds to start, and its liveness probe kills at %s", subject(w, c), delay.Value, window).
			killWindow(guard).label(delay.Place, "readiness waits this long").help("%s", startupAdvice(c, float64(delay.Value))).
			needs("the real start time, from --startup or the rollcast/startup annotation")
	}
}

// tightAsMeasured: pods that got ready have survived their own probe, which may pass long before they are
// ready. So the measurement only speaks against a probe that waits as readiness does, or one that is new.
func (p *pass) tightAsMeasured(w *cluster.Workload, c *manifest.Container, guard *manifest.Probe) {
	startup := w.App.Times(c).Startup
	early, late := kubelet.KillWindow(guard)
	survived := math.Inf(1)
	if old := kubelet.Guard(startup.Bound.Container); old != nil {
		survived, _ = kubelet.KillWindow(old)
	}
	needed := startup.Max
	if early >= survived {
		needed = startup.Bound.AtLeast
		if c.Readiness != nil && guard.Check != c.Readiness.Check {
			return
		}
	}
	if needed > safeShare*early {
		p.report(&w.Object, guard.At, "%s was measured to need %s to start, and its %s probe kills at %s", subject(w, c), startup, guard.Name, words.Between(early, late)).
			killWindow(guard).label(startup.Place, "an upper bound, as it includes the wait for a passing check").
			help("%s", startupAdvice(c, startup.Max)).fixStartup(w, c, startup.Max)
	}
}

func (p *pass) tightTimeout(w *cluster.Workload, c *manifest.Container, probe *manifest.Probe) {
	const slowerReaction = "a real hang is noticed a little later"
	switch {
	case probe.Failures.Value == 1:
		f := p.report(&w.Object, probe.Failures.Place, "one liveness check slower than 1s restarts %s", subject(w, c))
		setting(f, probe.Timeout).help("set timeoutSeconds: 3 and failureThreshold: 3").
			fix(Probes, "allow the liveness probe 3s and 3 failures", slowerReaction, w.Set(probe.Timeout.Place, 3), w.Set(probe.Failures.Place, 3))
	case probe.Handler() == "exec":
		f := p.report(&w.Object, probe.Handlers[0], "the liveness command of %s gets 1s to start and finish", subject(w, c))
		timeout := min(5, max(probe.Period.Value, 3))
		setting(f, probe.Timeout).help("set timeoutSeconds: %d", timeout).
			fix(Probes, fmt.Sprintf("allow the liveness command %ds", timeout), slowerReaction, w.Set(probe.Timeout.Place, timeout))
	case probe.Handler() == "httpGet" && w.Traffic.Served && !cluster.IsWebServer(c):
		p.tightUnderLoad(w, c, probe)
	}
}

// tightUnderLoad is for a check that slows down with the requests.
func (p *pass) tightUnderLoad(w *cluster.Workload, c *manifest.Container, probe *manifest.Probe) {
	const timeout = 5
	span := func(probe *manifest.Probe) int { return probe.Period.Value * probe.Failures.Value }
	repeatsReadiness := c.Readiness != nil && c.Readiness.Check == probe.Check && span(probe) <= span(c.Readiness)
	var f *finding
	switch {
	case probe.Path.Value == "/":
		f = p.report(&w.Object, probe.Path.Place, "%s is restarted if its front page takes over 1s under load", subject(w, c))
	case repeatsReadiness && w.Traffic.Exposed && c.Limits["cpu"] > 0:
		f = p.report(&w.Object, probe.At, "under load, liveness restarts %s as soon as readiness would shed that load", subject(w, c)).
			label(c.Readiness.At, "the same check").note("a CPU limit throttles the check along with the requests")
	default:
		return
	}
	failures := probe.Failures.Value
	if c.Readiness != nil {
		failures = max(failures, (2*span(c.Readiness)+probe.Period.Value-1)/probe.Period.Value)
	}
	edits := []manifest.Edit{w.Set(probe.Timeout.Place, timeout)}
	if failures > probe.Failures.Value && failures < math.MaxInt32 {
		edits = append(edits, w.Set(probe.Failures.Place, failures))
	}
	setting(f, probe.Timeout).help("probe a light endpoint, with timeoutSeconds: %d and failureThreshold: %d", timeout, failures).
		fix(Probes, fmt.Sprintf("allow the liveness probe %ds and %d failures", timeout, failures), "a real hang is noticed later", edits...)
}
