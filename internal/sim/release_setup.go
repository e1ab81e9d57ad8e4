package sim

import (
	"context"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/release"
	"github.com/rollcast/rollcast/internal/sim/requests"
	"github.com/rollcast/rollcast/internal/sim/scheduler"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/whatif"
)

// releaseStage is a cluster without the pods of a release, on which that can be played many times.
type releaseStage struct {
	simulated
	simulator *Simulator
	plan      ReleasePlan
	// bystanders are the workloads that the release does not have.
	bystanders []*cluster.Workload
	gates      []*cluster.Gate
}

func (s *Simulator) newReleaseStage(plan ReleasePlan) (*releaseStage, error) {
	stage := &releaseStage{simulated: newSimulated(s.cluster), simulator: s, plan: plan}
	changeOf := map[*cluster.Workload]*whatif.Change{}
	pods := 0
	for _, c := range plan.Changes {
		changeOf[c.Workload] = c
		pods += c.PodsBefore + c.Spec.Replicas
	}
	if err := checkSize(pods, 0); err != nil {
		return nil, err
	}
	stage.bystanders = slices.DeleteFunc(slices.Concat(s.cluster.Workloads, s.cluster.Foreign), func(w *cluster.Workload) bool {
		return changeOf[w] != nil
	})
	for _, gate := range s.cluster.Gates {
		// One that comes with the release is not asked about the pods that come with it.
		isUpAndPlayed := func(w *cluster.Workload) bool {
			c := changeOf[w]
			return c == nil && s.HasNodes() || c != nil && c.Running != nil && (s.HasNodes() || !w.Descriptor().OnEachNode)
		}
		if !slices.ContainsFunc(gate.Backends, func(w *cluster.Workload) bool { return !isUpAndPlayed(w) }) {
			stage.gates = append(stage.gates, gate)
			stage.state.AddGate(gate)
		}
	}
	if !s.HasNodes() {
		return stage, nil
	}
	return stage, stage.placeBystanders()
}

func (st *releaseStage) placeBystanders() error {
	if err := addNodes(st.state, st.state.Cluster.Set.Nodes); err != nil {
		return err
	}
	for _, c := range st.plan.Changes {
		for _, w := range []*cluster.Workload{c.Workload, c.Running} {
			if w != nil {
				st.state.DeclareTerms(w.Namespace, w.Template, w.Template.Labels.Value)
			}
		}
	}
	st.state.Stages = st.simulator.Stages
	st.addPods(st.bystanders)
	st.state.Commit()
	return nil
}

// atEachPace uses all cores, unless the runs share placed nodes.
func (st *releaseStage) atEachPace(work func(*releaseStage, kubelet.Pace)) {
	if st.state.HasNodes() {
		for _, pace := range paces {
			work(st, pace)
		}
		return
	}
	parallel.For(len(paces), func(i int) {
		own := *st
		own.simulated = newSimulated(st.state.Cluster)
		for _, gate := range st.gates {
			own.state.AddGate(gate)
		}
		work(&own, paces[i])
	})
}

// play must be followed by a rollback of the state. Prepare is called before the clock starts.
// Without it only the tool's end is of interest, so the run stops there and counts no endpoints or requests.
func (st *releaseStage) play(ctx context.Context, changes []*whatif.Change, settings release.Settings, pace kubelet.Pace,
	prepare func(*release.Sync)) (*release.Sync, error) {
	run := st.newRun(pace, scheduler.ToNewest)
	items := make([]*release.Item, len(changes))
	for i, c := range changes {
		own, err := st.runFor(run, c)
		if err != nil {
			return nil, err
		}
		items[i] = release.NewItem(c, own)
	}
	startOldPods(items)
	chargeQuotas(run, items)
	preemptAmong(run, items)
	services := release.NewServices(run.Clock, nil, nil)
	if prepare != nil {
		services = st.services(run, items)
		observeRequests(items)
	}
	sync := release.Start(run, settings, items, services)
	sync.OnEnd = run.Pause
	if prepare != nil {
		prepare(sync)
	}
	if err := run.Play(ctx); err != nil {
		return nil, err
	}
	sync.Finish()
	return sync, nil
}

// runFor gives a DaemonSet nodes of its own, where there are none for all.
func (st *releaseStage) runFor(run *engine.Run, c *whatif.Change) (*engine.Run, error) {
	if st.state.HasNodes() || !c.Rolls() || !c.Workload.Descriptor().OnEachNode {
		return run, nil
	}
	own := newSimulated(st.state.Cluster)
	if err := checkSize(0, c.Workload.Count.Value); err != nil {
		return nil, err
	}
	assumeNodes(own.state, c.Workload.Count.Value, 0)
	return run.Beside(own.state, own.scheduler.ForRun(scheduler.ToNewest)), nil
}

// startOldPods takes DaemonSets first, as their pods reach a node before any others.
func startOldPods(items []*release.Item) {
	for _, daemons := range []bool{true, false} {
		for _, item := range items {
			if old := item.Running; old != nil && old.Descriptor().OnEachNode == daemons {
				startOld(item)
			}
		}
	}
}

func startOld(item *release.Item) {
	state := item.Run.State
	old := item.Running
	owner := state.Workload(item.Workload)
	settings := workload.SettingsOf(old.Workload, item.PodsBefore, state.Cluster.Options.Version)
	item.Managed = workload.Manage(item.Run, owner, settings, workload.NewTemplate(state, owner, old.Workload, old.App, 1))
	pods := old.ActivePods()
	if owner.Kind.Ordinals {
		slices.SortFunc(pods, func(a, b *cluster.Pod) int { return old.OrdinalOf(a.Name) - old.OrdinalOf(b.Name) })
	}
	var nodes []*engine.Node
	for _, pod := range pods {
		if node := state.NodeNamed(pod.Template.NodeName.Value); node != nil {
			nodes = append(nodes, node)
		}
	}
	startAvailable(item.Run, item.Managed, old.Template, nodes)
}

// chargeQuotas counts each workload with the pods that it has before the release.
func chargeQuotas(run *engine.Run, items []*release.Item) {
	change := map[*cluster.Quota]int64{}
	for _, item := range items {
		if !item.Rolls() {
			continue
		}
		template := item.Workload.Template
		pods := 0
		if item.Running != nil {
			template = item.Running.Template
			pods = item.Managed.Pods.Tally.Active
		}
		for _, quota := range item.Workload.Quotas {
			change[quota] += quota.UseWith(item.Workload, template, pods) - quota.InUse
		}
	}
	for quota, amount := range change {
		run.SetQuotaUse(quota, max(quota.InUse+amount, 0))
	}
}

func preemptAmong(run *engine.Run, items []*release.Item) {
	others := map[*engine.Workload]*workload.Managed{}
	run.Queue.OnPreempt = func(victim, _ *engine.Pod) {
		owns := func(item *release.Item) bool {
			return item.Managed != nil && slices.Contains(item.Managed.Pods.Pods, victim)
		}
		if i := slices.IndexFunc(items, owns); i >= 0 {
			items[i].Managed.Pods.Delete(victim, "")
			return
		}
		if others[victim.Workload] == nil {
			others[victim.Workload] = workload.AsItIs(run, victim.Workload, nil)
		}
		others[victim.Workload].Pods.Delete(victim, "")
	}
}

// observeRequests leaves out a workload that is deleted, whose Service says what becomes of its requests.
func observeRequests(items []*release.Item) {
	for _, item := range items {
		if item.Running != nil && item.IsActive() && !item.HasLeft && item.Spec.Replicas > 0 {
			item.Requests = requests.ObserveServed(item.Run, item.Managed.Pods, item.Spec.Workload)
		}
	}
}

func (st *releaseStage) services(run *engine.Run, items []*release.Item) *release.Services {
	merged := st.state.Cluster.Set
	services := release.NewServices(run.Clock, merged.Stored.Services, merged.Services)
	for _, w := range st.bystanders {
		if !w.IsBatch() {
			services.AddReady(w.Namespace, w.Template, w.Running, false)
		}
	}
	for _, item := range items {
		if item.Running != nil {
			services.AddReady(item.Running.Namespace, item.Running.Template, item.Managed.Pods.Tally.Ready, true)
		}
	}
	return services
}
