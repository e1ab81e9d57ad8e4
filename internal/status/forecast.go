package status

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// forecast fills in the time left, or returns why there is none.
func (r rollout) forecast(ctx context.Context, present sim.Present, item *result.InFlight) (*trouble, error) {
	outlook, err := r.judge.sim.Resume(ctx, present)
	if err != nil {
		return nil, err
	}
	// The real scheduler and API server know more than the simulator, so they are believed unless something is about to change.
	if t := r.lacksRoom(); t != nil && (outlook.Left == nil || !r.moving() && !r.quotaHasRoom(t)) {
		return t.mayPass(r.moving()), nil
	}
	if t := r.unexplained(item); t != nil {
		return t, nil
	}
	coming := r.awaitedNode()
	if obstacle := outlook.Obstacle; outlook.Left == nil || coming != nil {
		present.Roomy = true
		outlook, err = r.judge.sim.Resume(ctx, present)
		if err != nil {
			return nil, err
		}
		if outlook.Left == nil {
			return r.foreseen(present, outlook.Obstacle), nil
		}
		if coming == nil {
			item.Evidence = append(item.Evidence, "It may stop further on, and the time left assumes that room is found. "+obstacle)
		}
	}
	item.SecondsLeft = outlook.Left
	item.Reason = r.doing()
	if outlook.Pauses {
		item.Evidence = append(item.Evidence, "The time left is until its next step with no end, where it waits to be promoted.")
	}
	if coming != nil && !coming.Status.Preempting {
		wait := max(sim.DefaultNodeStartup-coming.For, freshFor)
		left := outlook.Left
		item.SecondsLeft = kubelet.Window(left.Min, left.Typical+wait, left.Max+wait+sim.DefaultNodeStartup)
		item.Evidence = append(item.Evidence, fmt.Sprintf("A new node is taken to need %s.", words.Seconds(sim.DefaultNodeStartup)))
	}
	if item.Deadline != nil && outlook.MissesDeadline {
		item.Deadline.Expected = true
	}
	item.Evidence = append(r.restarts(), item.Evidence...)
	return nil, nil
}

// quotaHasRoom: the controller only finds out at its next retry.
func (r rollout) quotaHasRoom(t *trouble) bool {
	if t.cause != quota || len(r.Quotas) == 0 || !strings.Contains(t.evidence[0], "exceeded quota: "+r.Quotas[0].Name+",") {
		return false
	}
	for _, q := range r.Quotas {
		if !q.Used.Written || q.InUse+q.Cost(r.Template) > q.Hard.Value {
			return false
		}
	}
	return true
}

// unexplained is all that can be said of a rollout that is past its deadline when its Pods are not in the input.
func (r rollout) unexplained(item *result.InFlight) *trouble {
	if !r.PodsUnseen() || item.Deadline == nil || !item.Deadline.Expected {
		return nil
	}
	return troubled(neverReady, "no new pod has got ready within its progress deadline").advise("Add its Pods and Events to the input to learn why.")
}

func (r rollout) awaitedNode() *member {
	for i, m := range r.members {
		if m.Stage == sim.Unplaced && r.waitsFor(m) && r.judge.nodeIsComing(m) != "" {
			return &r.members[i]
		}
	}
	return nil
}

// foreseen is a halt that the declared times imply, and that no pod shows yet.
func (r rollout) foreseen(present sim.Present, obstacle string) *trouble {
	cause := neverReady
	pod := r.judge.kubelet(present.Spec.App)
	switch {
	case slices.ContainsFunc(pod.Containers, func(c *manifest.Container) bool { return pod.Survives(c) == result.SurvivesNever }):
		cause = probeKillsStart
	case r.RolledBy(manifest.StatefulSetController):
		cause = statefulSetWaits
	}
	return troubled(cause, "it is forecast never to finish").because("%s", obstacle).mayPass(true).
		advise("See the working with `rollcast rollout --workload %s`.", r.ID())
}

// doing says what the rollout waits for.
func (r rollout) doing() string {
	if r.status().Unobserved {
		return "its controller has yet to act on the last change"
	}
	if r.isInTimedPause() {
		argo := r.status().Argo
		return fmt.Sprintf("it is %s into a pause of %s", words.Seconds(r.judge.since(argo.PausedAt)), words.Seconds(r.Argo.Steps[argo.Step].Seconds))
	}
	if r.PodsUnseen() {
		return fmt.Sprintf("%d of %d pods are updated", r.status().Updated, r.wanted)
	}
	for _, stage := range []sim.Stage{sim.Starting, sim.Preparing, sim.Ready, sim.Terminating, sim.Unplaced} {
		at := slices.DeleteFunc(slices.Clone(r.members), func(m member) bool {
			return m.Stage != stage || m.Available(r.MinReady.Value) || stage != sim.Terminating && !r.waitsFor(m)
		})
		if len(at) == 0 {
			continue
		}
		text := r.doingAt(at[0])
		if len(at) > 1 {
			text += fmt.Sprintf(", like %d more", len(at)-1)
		}
		return text
	}
	if argo := r.status().Argo; argo != nil && argo.Step < len(r.Argo.Steps) && len(r.Argo.Steps[argo.Step].Analyses) > 0 {
		return "it waits for an analysis, whose whole time is counted"
	}
	return "its controller is about to take the next step"
}

func (r rollout) doingAt(m member) string {
	age := words.Seconds(m.For)
	switch m.Stage {
	case sim.Starting:
		return fmt.Sprintf("pod %s is %s into its start", m.Name, age)
	case sim.Preparing:
		if e := r.judge.lastEvent(&m.Object, "", "Pulling", "Pulled"); e != nil && e.Reason == "Pulling" {
			return fmt.Sprintf("pod %s has been pulling its image for %s", m.Name, words.Seconds(r.judge.since(e.Last)))
		}
		return fmt.Sprintf("pod %s was placed %s ago and has no main process yet", m.Name, age)
	case sim.Ready:
		return fmt.Sprintf("pod %s has been ready for %s of its %ds minReadySeconds", m.Name, age, r.MinReady.Value)
	case sim.Terminating:
		return fmt.Sprintf("pod %s is %s into its shutdown", m.Name, age)
	}
	return fmt.Sprintf("pod %s is Pending, and %s", m.Name, cmp.Or(r.judge.nodeIsComing(m), "waits for room"))
}

// restarts mentions the starting pods that have ended before, which is how a loop begins.
func (r rollout) restarts() []string {
	const mostMentioned = 3
	notes := []string{}
	for _, m := range r.members {
		for _, c := range m.Status.Containers {
			if m.Stage == sim.Starting && r.waitsFor(m) && c.Restarts > 0 && c.Exit != nil && len(notes) < mostMentioned {
				notes = append(notes, fmt.Sprintf("Container %q of pod %s is on attempt %d; the last ended with exit code %d after %s.",
					c.Name, m.Name, c.Restarts+1, c.Exit.Code, words.Seconds(c.Exit.Age())))
			}
		}
	}
	return notes
}
