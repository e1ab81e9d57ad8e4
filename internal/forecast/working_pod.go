package forecast

import (
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// declared is an application's own time, or the annotation that would give it.
func declared(t config.Time, annotation string) result.Field {
	if !t.Written {
		return result.Field{Path: annotation, Value: "unknown, so 0s", Default: true}
	}
	return t.Field(t)
}

func startupOf(pod kubelet.Pod, c *manifest.Container) result.Field {
	return declared(pod.Times(c).Startup, annotationFor("rollcast/startup", pod, c))
}

func annotationFor(key string, pod kubelet.Pod, c *manifest.Container) string {
	if c == pod.Main {
		return key
	}
	return key + "." + c.Name
}

// running pairs each container that keeps running with its figures.
func running(pod kubelet.Pod, figures *result.Workload, each func(*manifest.Container, *result.Container)) {
	next := figures.Containers
	for _, c := range pod.Containers {
		if c.Role != manifest.Init {
			each(c, &next[0])
			next = next[1:]
		}
	}
}

func (f *Forecaster) startWorking(s *figureList, pod kubelet.Pod, figures *result.Workload) {
	s.topic = "start"
	running(pod, figures, func(c *manifest.Container, own *result.Container) {
		s.container = c.Name
		own.Probes = pod.StartChecks(c)
		budgetWorking(s, pod, c, own)
		readyWorking(s, pod, c, own)
		failureWorking(s, pod, c, own)
	})
	s.container = ""
	ready := s.add("Pod ready", "%s", window(figures.ReadyAfter))
	if pod.Lead != nil {
		ready.sum("%s from placement to the main process, measured from %s; that includes the image pull and any init containers",
			words.Exact(pod.Lead.Median), words.Count(figures.Measured.Pods, "pod"))
	} else {
		ready.sum("%s from placement to the first process", words.Exact(pod.PodStart)).from(f.cluster.Options.PodStart.Field(words.Exact(pod.PodStart)))
	}
	for _, c := range pod.Containers {
		switch {
		case pod.Lead != nil && !pod.Times(c).Startup.Written:
		case c.Role == manifest.Init:
			ready.sum("+ init container %q running to its end, and about 1s to start the next", c.Name).from(startupOf(pod, c))
		case c.Role == manifest.Sidecar && c.Startup != nil:
			ready.sum("+ sidecar %q passing its startup probe", c.Name).from(startupOf(pod, c))
		}
	}
	ready.sum("+ the slowest container turning ready, in 8 starts of 10")
	if trouble := pod.Life(kubelet.Typical).Trouble; trouble != "" {
		ready.sum("but %s", trouble)
	}
}

func budgetWorking(s *figureList, pod kubelet.Pod, c *manifest.Container, own *result.Container) {
	guard := kubelet.Guard(c)
	if guard == nil {
		s.add("Start budget", "unlimited").sum("no startup or liveness probe can kill it")
		return
	}
	d := guard.Delay.Value
	p := guard.Period.Value
	n := guard.Failures.Value
	budget := s.add("Start budget", "%s", window(own.StartBudget)).
		sum("earliest: max(%d - 1, 0) + (%d - 1) x %d = %s, if the first tick comes at once", d, n, p, words.Exact(own.StartBudget.Min)).
		sum("latest: max(%d, 1) + %d x %d = %s, if it has just been missed", d, n, p, words.Exact(own.StartBudget.Max)).
		from(of(guard.Delay), of(guard.Period), of(guard.Failures))
	if c.Startup != nil && c.Liveness != nil {
		budget.sum("the startup probe holds liveness off until it passes")
	}
	verdict := map[result.Survival]string{
		result.SurvivesAlways:    "it is healthy before the earliest kill",
		result.SurvivesSometimes: "it falls within the window, so an image pull or an init container decides",
		result.SurvivesNever:     "it is not healthy by the latest kill, and each restart gets no longer",
		result.SurvivesUnknown:   "it is safe if it is healthy within " + words.Seconds(own.StartBudget.Min),
	}
	s.add("Survives its start", "%s", own.SurvivesStartup).sum("%s", verdict[own.SurvivesStartup]).from(startupOf(pod, c))
}

func readyWorking(s *figureList, pod kubelet.Pod, c *manifest.Container, own *result.Container) {
	ready := s.add("Ready after", "%s", window(own.ReadyAfter))
	if !c.ProbedForReady() {
		ready.sum("with no readiness probe it is ready once the process runs, whether or not it can serve")
		return
	}
	ready.from(startupOf(pod, c))
	if pod.Times(c).Startup.Bound.Holds(c) {
		ready.sum("as measured under these probes, so their delays are not added again")
		return
	}
	if c.Startup != nil {
		ready.sum("the startup probe passes at its first tick after the application is up, up to %ds late", c.Startup.Period.Value).
			from(of(c.Startup.Delay), of(c.Startup.Period))
	}
	probe := c.Readiness
	switch {
	case probe == nil:
		return
	case c.Startup != nil:
		ready.sum("that triggers a readiness check at once, and then one every %ds", probe.Period.Value)
	case pod.PodStart == 0:
		ready.sum("checks come every %ds from the start of the process", probe.Period.Value)
	default:
		ready.sum("checks come at about 0.5s and 1.6s, then every %ds; about 1 start in 18 misses the first two", probe.Period.Value)
		if probe.Period.Value > kubelet.SoonestResync {
			ready.sum("each sync of the pod checks too, every 60s to 90s")
		}
	}
	ready.sum("it is ready after %s past both the start time and the delay of %ds",
		words.Count(probe.Successes.Value, "check"), probe.Delay.Value).from(of(probe.Delay), of(probe.Period), of(probe.Successes))
}

func failureWorking(s *figureList, pod kubelet.Pod, c *manifest.Container, own *result.Container) {
	if probe := c.Readiness; own.UnreadyAfter == nil {
		s.add("Failed, keeps traffic", "until it exits").sum("no readiness probe would notice")
	} else {
		p := probe.Period.Value
		t := probe.Timeout.Value
		n := probe.Failures.Value
		s.add("Failed, keeps traffic", "%s", window(own.UnreadyAfter)).
			sum("refusing: 0 to %d for the next check + (%d - 1) x %d", p, n, p).
			sum("hanging: up to %d + (%d - 1) x max(%d, %d) + %d = %s", p, n, p, t, t, words.Exact(own.UnreadyAfter.Max)).
			from(of(probe.Period), of(probe.Timeout), of(probe.Failures))
	}
	probe := c.Liveness
	if own.WedgedKilledAfter == nil {
		s.add("Hung, lives", "for ever").sum("no liveness probe would notice")
		return
	}
	p := probe.Period.Value
	t := probe.Timeout.Value
	n := probe.Failures.Value
	stop := pod.ProbeStop(c, probe, kubelet.Typical)
	grace := pod.Template.Grace
	if probe.Grace.Value > 0 {
		grace = probe.Grace
	}
	s.add("Hung, lives", "%s", window(own.WedgedKilledAfter)).
		sum("0 to %d for the next check + (%d - 1) x max(%d, %d) + %d; checks never overlap", p, n, p, t, t).
		sum("after that verdict, SIGTERM comes at %s and SIGKILL at %s", words.Exact(stop.Sigterm), words.Exact(stop.Sigkill)).
		from(of(probe.Period), of(probe.Timeout), of(probe.Failures), of(grace))
}

func shutdownWorking(s *figureList, pod kubelet.Pod, figures *result.Workload) {
	s.topic = "shutdown"
	grace := words.Exact(pod.Grace())
	running(pod, figures, func(c *manifest.Container, own *result.Container) {
		s.container = c.Name
		hook := kubelet.PreStopOf(c)
		sigterm := words.Exact(own.SigtermAfter.Typical)
		term := s.add("SIGTERM", "%s after deletion", sigterm)
		switch {
		case !hook.Written:
			term.sum("no preStop hook holds it back")
		case hook.Missing != "":
			term.sum("the preStop hook fails at once: the image has no %s", hook.Missing).from(of(c.Image))
		default:
			term.sum("min(preStop %s, grace %s)", words.Exact(hook.Sleep), grace).from(hook.Field("sleeps " + words.Exact(hook.Sleep)))
			if !hook.OnlySleeps {
				term.sum("whatever else the hook does has an unknown length, and counts as 0s")
			}
		}
		if own.Sidecar {
			term.sum("a sidecar waits until the containers that started after it have exited, or grace is up")
		}
		s.add("SIGKILL", "%s after deletion", words.Exact(own.SigkillAfter.Typical)).
			sum("max(grace %s, SIGTERM %s + %ds)", grace, sigterm, kubelet.LeastTimeToExit).from(of(pod.Template.Grace))
		left := s.add("Left for requests", "%s", words.Exact(own.SecondsToExit))
		shutdown := pod.Times(c).Shutdown
		switch {
		case !shutdown.Written:
		case shutdown.Max > own.SecondsToExit:
			left.sum("it needs longer, so it is killed first").from(shutdown.Field(shutdown))
		default:
			left.sum("it exits with %s to spare", words.Exact(own.SecondsToExit-shutdown.Max)).from(shutdown.Field(shutdown))
		}
	})
}
