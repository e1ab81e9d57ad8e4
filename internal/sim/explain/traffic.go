package explain

import (
	"fmt"
	"math"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Served is a workload that gets requests, with the pods that stop and those that start.
type Served struct {
	Cluster            *cluster.Cluster
	Traffic            *cluster.Traffic
	Stopping, Starting cluster.App
	// IsEvicted is set in a drain, where no strategy applies.
	IsEvicted bool
}

// Traffic adds the path, the condition, and each cause's reason and remedy to a run's figures, which may be nil.
func Traffic(out *result.Traffic, s Served) {
	if out == nil {
		return
	}
	path := s.Traffic.Path
	out.Path = path.ID
	out.Through = path.Through
	out.Measured = path.Assumed == ""
	hasCause := func(name string) bool {
		return slices.ContainsFunc(out.Causes, func(c result.LossCause) bool { return c.Cause == name })
	}
	isUnguarded := s.Starting.StartUnknown() && s.unprobed() == s.Starting.Main
	out.LowerBound = isUnguarded || s.Starting.StartUnknown() && hasCause(result.NoEndpoints)
	if isUnguarded && !hasCause(result.ReadyTooSoon) {
		out.Causes = append(out.Causes, result.LossCause{Cause: result.ReadyTooSoon})
	}
	for i := range out.Causes {
		c := &out.Causes[i]
		switch c.Cause {
		case result.NoEndpoints:
			c.Reason, c.Remedy = s.noEndpoints()
		case result.ReadyTooSoon:
			c.Reason, c.Remedy = s.readyTooSoon()
		case result.StoppedTooSoon:
			c.Reason, c.Remedy, out.If = s.stoppedTooSoon()
		default:
			c.Reason, c.Remedy = s.cutOff()
		}
	}
	if rate := s.Cluster.Options.Rate; rate > 0 {
		lost := out.LostSeconds
		out.Rate = rate
		out.LostRequests = &result.Window{Min: math.Round(lost.Min * rate), Typical: math.Round(lost.Typical * rate), Max: math.Round(lost.Max * rate)}
	}
}

// chain falls back on the main container, for a template that has none of those names.
func (s Served) chain(app cluster.App) (containers []*manifest.Container) {
	for _, name := range s.Traffic.Chain {
		if c := app.Container(name); c != nil {
			containers = append(containers, c)
		}
	}
	if containers == nil && app.Main != nil {
		return []*manifest.Container{app.Main}
	}
	return containers
}

func (s Served) unprobed() *manifest.Container {
	chain := s.chain(s.Starting)
	if i := slices.IndexFunc(chain, func(c *manifest.Container) bool { return !c.ProbedForReady() }); i >= 0 {
		return chain[i]
	}
	return nil
}

func subject(app cluster.App, c *manifest.Container) string {
	if len(app.Containers) == 1 {
		return "the process"
	}
	return fmt.Sprintf("container %q", c.Name)
}

func (s Served) noEndpoints() (reason, remedy string) {
	switch {
	case s.Traffic.ThroughAWS() && !s.Traffic.IsGated:
		return "Old pods can leave the load balancer before new ones have joined it, as Ready does not wait for that.",
			"Label the namespace " + cluster.GateLabel + "=enabled, and keep a pod ready throughout."
	case s.IsEvicted:
		return "For a time no pod is ready.", "Run 2 or more replicas on different nodes, under a budget."
	default:
		return "For a time no pod is ready.", "Start a new pod before an old one goes, as a Deployment does with maxSurge: 1 and maxUnavailable: 0."
	}
}

func (s Served) readyTooSoon() (reason, remedy string) {
	if c := s.unprobed(); c != nil {
		return fmt.Sprintf("A new pod gets requests while %s is still starting, as it has no readiness probe.", subject(s.Starting, c)),
			"Add a readiness probe that passes only once it can serve."
	}
	return "A new pod turns Ready before it can serve, as its probe passes sooner than that.",
		"Probe a path that passes only once it can serve, and not the open port."
}

// firstToClose is the container that needs the most sleep beyond what it has.
func (s Served) firstToClose(pod kubelet.Pod) *manifest.Container {
	lacks := func(c *manifest.Container) float64 {
		return pod.SleepNeeded(s.Traffic, c) - pod.StopOf(c, kubelet.Typical).Sigterm
	}
	var first *manifest.Container
	for _, c := range s.chain(s.Stopping) {
		if first == nil || lacks(c) > lacks(first) {
			first = c
		}
	}
	return first
}

func (s Served) stoppedTooSoon() (reason, remedy, condition string) {
	pod := kubelet.PodOn(s.Cluster, s.Stopping)
	leave := s.Traffic.Lags().Leave.Max
	closes := pod.Closing(s.Traffic, kubelet.Typical).Closes
	sends := fmt.Sprintf("A deleted pod gets requests for up to %s", words.Seconds(leave))
	c := s.firstToClose(pod)
	mesh := s.Traffic.Mesh
	switch {
	case mesh.IsPlain && mesh.ClosesAfter == closes && closes < leave:
		return fmt.Sprintf("%s, and its %s proxy stops after %s.", sends, mesh.Name, words.Seconds(closes)),
			"Run the proxy as a native sidecar, or let it wait as long as the application does.", ""
	case c == nil || closes >= leave:
		return "A pod that has closed gets requests, as it is killed or no other is ready.", "Keep another pod ready throughout.", ""
	}
	hook := kubelet.PreStopOf(c)
	switch {
	case hook.Written && !hook.OnlySleeps && hook.Missing == "" && !hook.EndsWithSignal:
		condition = "its preStop hook returns at once"
	case !pod.Times(c).Accepting.Written && pod.StopOf(c, kubelet.Typical).Exit > closes || !pod.Times(c).Shutdown.Written && !pod.Times(c).Accepting.Written:
		condition = "it stops accepting at SIGTERM"
	}
	return fmt.Sprintf("%s, and %s closes after %s.", sends, subject(s.Stopping, c), words.Seconds(closes)),
		fmt.Sprintf("Sleep %ds in preStop, within the grace period.", pod.SleepAdvised(s.Traffic, c)), condition
}

func (s Served) cutOff() (reason, remedy string) {
	pod := kubelet.PodOn(s.Cluster, s.Stopping)
	c := s.firstToClose(pod)
	longest := 0.0
	for _, each := range s.chain(s.Stopping) {
		longest = max(longest, pod.Times(each).LongestRequest.Max)
	}
	stop := pod.StopOf(c, kubelet.Typical)
	reason = fmt.Sprintf("A request takes %s, and %s ends %s after the deletion.", words.Seconds(longest), subject(s.Stopping, c), words.Seconds(stop.Exit))
	if stop.Exit == stop.Sigkill {
		return reason, "Raise terminationGracePeriodSeconds above the preStop sleep plus the longest request."
	}
	return reason, fmt.Sprintf("Have it finish the requests in flight, or sleep %ds in preStop.", pod.SleepAdvised(s.Traffic, c))
}
