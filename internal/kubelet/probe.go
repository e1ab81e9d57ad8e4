package kubelet

import (
	"math"
	"slices"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/shell"
	"github.com/rollcast/rollcast/result"
)

// timing is a probe's settings as floats, whose products cannot overflow.
type timing struct{ delay, period, timeout, failures, successes float64 }

func timingOf(p *manifest.Probe) timing {
	return timing{
		delay: float64(p.Delay.Value), period: float64(p.Period.Value), timeout: float64(p.Timeout.Value),
		failures: float64(p.Failures.Value), successes: float64(p.Successes.Value),
	}
}

// Errors reports whether a probe names a port that its container lacks. The kubelet discards
// such a probe's result, so it neither passes nor kills.
func Errors(c *manifest.Container, p *manifest.Probe) bool {
	return p != nil && p.Port.Value.Type == intstr.String && p.Handler() != "grpc" && !c.Declares(p.Port.Value) && !c.HidesPortNames
}

// Guard is the probe that can kill a container while it starts, or nil.
func Guard(c *manifest.Container) *manifest.Probe {
	guard := c.Startup
	if guard == nil {
		guard = c.Liveness
	}
	if Errors(c, guard) {
		return nil
	}
	return guard
}

// KillWindow bounds the time from process start to a probe's verdict. Ticks run from the time the
// kubelet takes the pod, so the first can fall anywhere in a period; the delay counts from a start
// time rounded down to a second, and the kubelet takes up to a second to see the container.
func KillWindow(p *manifest.Probe) (early, late float64) {
	t := timingOf(p)
	return max(t.delay-1, 0) + (t.failures-1)*t.period, max(t.delay, 1) + t.failures*t.period
}

// probeTick is the first tick of a startup or liveness probe at which a process is at least so old.
func (p Pod) probeTick(probe *manifest.Probe, begin, age float64) float64 {
	const seen = 0.01
	t := timingOf(probe)
	origin := min(takeLag, p.firstProcess(Fast)/2)
	return nextTick(origin, t.period, begin+max(p.usualDelay(t), seen, age))
}

// usualDelay is shorter than the written one, as the kubelet counts it from a start time rounded down to a second.
func (p Pod) usualDelay(t timing) float64 {
	const usualRounding = 0.75
	if p.ideal() {
		return t.delay
	}
	return t.delay - usualRounding
}

// verdict is when a probe kills a process that never answers.
func (p Pod) verdict(probe *manifest.Probe, begin float64) float64 {
	t := timingOf(probe)
	return p.probeTick(probe, begin, 0) + (t.failures-1)*t.period
}

// StartBudget runs from process start to the guard probe's verdict. It is nil without such a probe.
func (p Pod) StartBudget(c *manifest.Container) *result.Window {
	guard := Guard(c)
	if guard == nil {
		return nil
	}
	early, late := KillWindow(guard)
	begin := p.begin(c)
	return Window(early, p.verdict(guard, begin)-begin, late)
}

// Survives says whether the known start time outlives the guard probe.
func (p Pod) Survives(c *manifest.Container) result.Survival {
	guard := Guard(c)
	startup := p.PassesAfter(c, guard)
	if guard == nil {
		return result.SurvivesAlways
	}
	switch early, late := KillWindow(guard); {
	case !startup.Written:
		return result.SurvivesUnknown
	case startup.Max <= early:
		return result.SurvivesAlways
	case startup.Bound != nil:
		return result.SurvivesUnknown
	case startup.Min >= late:
		return result.SurvivesNever
	default:
		return result.SurvivesSometimes
	}
}

// hungVerdict runs from a hang to a probe's verdict. Probes never overlap, so each failure takes
// the longer of the period and the timeout.
func hungVerdict(t timing) (early, late float64) {
	early = (t.failures-1)*math.Max(t.period, t.timeout) + t.timeout
	return early, early + t.period
}

// WedgedKilledAfter runs from a process hanging to the liveness verdict. It is nil if nothing would notice.
func WedgedKilledAfter(c *manifest.Container) *result.Window {
	if c.Liveness == nil || Errors(c, c.Liveness) {
		return nil
	}
	early, late := hungVerdict(timingOf(c.Liveness))
	return Window(early, (early+late)/2, late)
}

// UnreadyAfter runs from an application failing to the readiness verdict: at the earliest if it
// refuses at once, at the latest if it hangs. It is nil if nothing would notice.
func UnreadyAfter(c *manifest.Container) *result.Window {
	if c.Readiness == nil || Errors(c, c.Readiness) {
		return nil
	}
	t := timingOf(c.Readiness)
	_, late := hungVerdict(t)
	early := (t.failures - 1) * t.period
	return Window(early, early+t.period/2, late)
}

// IsTrivial reports whether a command, run directly or as a shell's only one, takes next to no time.
func IsTrivial(command []string) bool {
	return slices.Contains([]string{"cat", "test", "[", "true", "ls", "stat", "pgrep"}, shell.OnlyProgram(command))
}

// PassesAfter is a process's age when a probe's check starts to pass. That can be before it can serve.
func (p Pod) PassesAfter(c *manifest.Container, probe *manifest.Probe) config.Time {
	times := p.Times(c)
	sooner := times.Startup
	switch {
	case probe == nil:
	case times.Listening.Written && probe.Handler() == "tcpSocket":
		sooner = times.Listening
	case times.AliveAfter.Written && ChecksOnlyLife(c, probe):
		sooner = times.AliveAfter
	}
	if times.Startup.Written && sooner.Max > times.Startup.Max {
		return times.Startup
	}
	return sooner
}

// ChecksOnlyLife reports whether a liveness or startup probe makes another check than readiness does.
func ChecksOnlyLife(c *manifest.Container, probe *manifest.Probe) bool {
	return probe != c.Readiness && (c.Readiness == nil || probe.Check != c.Readiness.Check)
}
