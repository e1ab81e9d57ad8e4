package sim

import (
	"context"
	"slices"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// HelmTimeout is the default of `helm --wait`.
const HelmTimeout = 300

// commandGap is the least time between two kubectl commands, in which the controllers act on the first.
const commandGap = 0.2

// Rollout plays a scenario at each pace. The typical run gives everything but the ends of the window.
func (s *Simulator) Rollout(ctx context.Context, scenario whatif.Scenario) (result.Rollout, error) {
	typical, err := s.RolloutAt(ctx, scenario, kubelet.Typical)
	if err != nil {
		return typical, err
	}
	scenario.Timeline = false
	for _, pace := range []kubelet.Pace{kubelet.Fast, kubelet.Slow} {
		other, err := s.RolloutAt(ctx, scenario, pace)
		if err != nil {
			return typical, err
		}
		switch {
		case other.Outcome == typical.Outcome && other.Seconds != nil:
			typical.Seconds.Min = min(typical.Seconds.Min, other.Seconds.Typical)
			typical.Seconds.Max = max(typical.Seconds.Max, other.Seconds.Typical)
		case other.Outcome.Failed() && !typical.Outcome.Failed():
			typical.Notes = append(typical.Notes, "Within the windows it can also end as "+string(other.Outcome)+": "+*other.Reason)
		}
	}
	return typical, nil
}

// play is one run of a scenario.
type play struct {
	*fleet
	// implicit is set when the scenario has no events of its own.
	implicit, terse bool
	restarts        int
	// history holds the revisions that were rolled to, the latest last.
	history []*revision
	// lastEventAt is when `kubectl rollout status` starts, and is negative until then.
	lastEventAt float64
	out         result.Rollout
	// stepsAtOutcome is the length of the timeline when the outcome was known.
	stepsAtOutcome int
}

// RolloutAt plays a scenario once.
func (s *Simulator) RolloutAt(ctx context.Context, scenario whatif.Scenario, pace kubelet.Pace) (result.Rollout, error) {
	key, shareable := s.likenessOf(scenario, pace)
	if !shareable {
		return s.playAt(ctx, scenario, pace)
	}
	if known, found := s.played.find(key); found {
		return known, nil
	}
	run, err := s.playAt(ctx, scenario, pace)
	if err == nil {
		s.played.keep(key, run)
	}
	return run, err
}

func (s *Simulator) playAt(ctx context.Context, scenario whatif.Scenario, pace kubelet.Pace) (result.Rollout, error) {
	events, err := scenario.OrderedEvents()
	if err == nil {
		err = checkSize(scenario.MostReplicas(), 0)
	}
	if err != nil {
		return result.Rollout{}, err
	}
	w, err := s.worldAround(scenario.Workload)
	if err != nil {
		return result.Rollout{}, err
	}
	r := newRun(w, pace)
	defer r.restore()
	if scenario.Timeline {
		r.timeline = &timeline{}
	}
	p := &play{implicit: len(scenario.Events) == 0, terse: scenario.Terse, lastEventAt: -1}
	p.out.Helm = &result.HelmWait{Timeout: HelmTimeout}
	p.setUp(r, scenario, events[0].Verb == whatif.Create)
	if events[0].Verb != whatif.Create {
		if slices.ContainsFunc(events, func(e whatif.Event) bool { return e.Verb == whatif.Restart || e.Verb == whatif.Apply }) {
			p.outgoing = p.latest
		}
		p.log("begin", nil).say("%d of %d pods are available", p.available, p.count).because("the state before the first event")
	}
	at := -commandGap
	for i, event := range events {
		at = max(event.At, at+commandGap)
		r.at(at, func() { p.happen(event, i == len(events)-1) })
	}
	if err := r.play(ctx); err != nil {
		return result.Rollout{}, err
	}
	return p.finish(), nil
}

// setUp replaces the workload's pods in the world with a fully available set, on the same nodes.
func (p *play) setUp(r *run, scenario whatif.Scenario, firstInstall bool) {
	g, running := r.group(scenario.Workload), scenario.Spec
	nodes := r.takeOut(g)
	if scenario.Running != nil && !firstInstall {
		running.App = *scenario.Running
	}
	f := r.newFleet(g, running)
	p.fleet, p.history, f.afterSync = f, []*revision{f.latest}, p.judge
	if !firstInstall {
		for i, home := range r.homes(running.Workload, running.Replicas) {
			member := r.newPod(g, f.latest.shape)
			member.ordinal, member.home, member.name = i, home, podName(running.Workload, 1, i, home)
			r.remember(member)
			var preferred *node
			if i < len(nodes) && home == nil {
				preferred = nodes[i]
			}
			if r.settle(member, preferred); !member.ready {
				r.pending = append(r.pending, member)
			}
			member.readyAt = -1
			f.latest.created++
			f.enlist(member, f.latest)
			f.adopt(member)
		}
	}
	for _, q := range scenario.Workload.Quotas {
		r.useOf(q).used = q.UseWith(scenario.Workload, running.App.Template, f.count)
	}
	f.spec.App = scenario.Spec.App
	f.begin(f.tally, 0)
}

func (p *play) happen(event whatif.Event, last bool) {
	if err := p.refusal(event); err != nil {
		p.fail(err)
		return
	}
	effect := p.perform(event)
	p.specChanged()
	p.log("event", nil).say("%s", event.Command()).because("%s", effect)
	p.syncAfter(requestDelay[p.pace] / 2)
	if last {
		p.lastEventAt = p.now
		p.after(commandGap, p.judge)
	}
}

// judge is `kubectl rollout status`, started after the last event.
func (p *play) judge() {
	if p.lastEventAt < 0 {
		return
	}
	p.judgeAsHelm()
	d, isDeployment := p.controller.(*deployment)
	switch complete := p.complete(); {
	case complete && p.out.Outcome == "":
		p.log("complete", nil).say("%s %q successfully rolled out", p.spec.Kind, p.spec.Name).because("%s", p.completion())
		p.conclude(result.Complete)
	case complete && p.out.Outcome == result.DeadlineExceeded && p.out.FinishesAfter == nil:
		p.log("complete", nil).say("%s %q rolled out after all", p.spec.Kind, p.spec.Name).because("progress clears an exceeded deadline")
		p.out.FinishesAfter = new(kubelet.Round(p.now))
	case isDeployment && d.timedOut && !p.paused && p.out.Outcome == "" && p.now >= p.lastEventAt+commandGap:
		p.conclude(result.DeadlineExceeded)
	}
}

func (p *play) judgeAsHelm() {
	helm, since := p.out.Helm, kubelet.Round(p.now-p.lastEventAt)
	_, unavailable := p.limits()
	// Helm passes what it is not its place to wait for.
	passes := p.paused || p.spec.Strategy.Value == manifest.OnDelete || p.complete()
	if passes && helm.Helm4After == nil {
		helm.Helm4After = &since
	}
	switch {
	case p.spec.Strategy.Value == manifest.Recreate:
	case p.spec.Kind == manifest.Deployment:
		passes = passes || p.latest.ready >= p.spec.Replicas-unavailable
	case p.spec.Kind == manifest.DaemonSet:
		passes = passes || p.latest.count == p.spec.Replicas && p.ready >= p.spec.Replicas-unavailable
	}
	if passes && helm.Helm3After == nil {
		helm.Helm3After = &since
	}
}

// conclude fixes the outcome and the counts. The run goes on, to show what follows.
func (p *play) conclude(outcome result.Outcome) {
	p.out.Outcome, p.frozen = outcome, true
	p.out.Final = result.Final{Old: p.count - p.latest.count, New: p.latest.count, Ready: p.ready}
	if outcome == result.Complete || outcome == result.DeadlineExceeded {
		p.out.Seconds = kubelet.Window(p.now, p.now, p.now)
	}
	if outcome != result.Complete && !p.terse {
		p.out.Reason = new(p.reason(outcome))
	}
	if p.timeline != nil {
		p.stepsAtOutcome = len(p.timeline.steps)
	}
}

func (p *play) finish() result.Rollout {
	switch {
	case p.out.Outcome != "":
	case p.paused:
		p.conclude(result.Paused)
	default:
		p.conclude(result.Stuck)
	}
	out := p.out
	if out.Outcome == result.DeadlineExceeded && out.FinishesAfter == nil {
		p.timeline.cut(p.stepsAtOutcome)
	}
	if p.scaledWhilePaused > 0 {
		out.Notes = append(out.Notes, p.pauseNote())
	}
	out.Strategy, out.Replicas, out.Waves = p.spec.Strategy.Value, p.spec.Replicas, p.waves.most
	out.MaxSurge, out.MaxUnavailable = p.limits()
	out.MinReady, out.MinAvailable, out.MinServing = p.leastReady.value, p.leastAvailable.value, p.leastServing.value
	out.PeakPods, out.PeakWithTerminating = p.peak, p.peakHeld
	if p.timeline != nil {
		out.Timeline, out.Pods = p.timeline.steps, p.timeline.pods
	}
	return out
}
