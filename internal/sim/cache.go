package sim

import (
	"context"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/internal/sim/requests"
	"github.com/rollcast/rollcast/internal/sim/workload"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// plainRestart is the restart of a workload with no nodes or events around it, and nothing to refuse a pod. Many workloads differ
// only in what a controller never sees, and one run does for them all.
//
// It is the cache's key, and also the whole input of that run: play can reach nothing else.
// So what is left out of it cannot be served stale.
type plainRestart struct {
	settings    workload.Settings
	pace        kubelet.Pace
	oldShutdown float64
	newShutdown float64
	// route counts only if isServed. A plain restart deletes no new pod that is ready.
	isServed bool
	route    requests.Route
	closing  kubelet.Closing
	// The rest is a new pod's kubelet.Life.
	runs       float64
	flapsEvery float64
	changes    string
}

// plainRestartOf reports false for a scenario that depends on more.
func (s *Simulator) plainRestartOf(scenario whatif.Scenario, pace kubelet.Pace) (plainRestart, bool) {
	spec := scenario.Spec
	if s.HasNodes() || len(scenario.Events) > 0 || scenario.Timeline || !spec.Scales() || len(scenario.Workload.Quotas) > 0 {
		return plainRestart{}, false
	}
	if s.cluster.Admit(scenario.Workload, spec.App.Template).Refusal != nil || len(s.gatesOnlyBehind(scenario.Workload)) > 0 {
		return plainRestart{}, false
	}
	newPod := kubelet.PodOn(s.cluster, spec.App)
	oldPod := newPod
	if scenario.Running != nil {
		oldPod.App = *scenario.Running
	}
	life := newPod.Life(pace)
	restart := plainRestart{
		settings:    workload.SettingsOf(spec.Workload, spec.Replicas, s.cluster.Options.Version),
		pace:        pace,
		oldShutdown: oldPod.Gone(pace),
		newShutdown: newPod.Gone(pace),
		runs:        life.Runs,
		flapsEvery:  life.FlapsEvery,
		changes:     encodeChanges(life.Changes),
	}
	if traffic := &scenario.Workload.Traffic; scenario.Workload.CountsRequests() && !scenario.Terse && spec.Replicas > 0 {
		restart.isServed = true
		restart.route = requests.RouteOf(traffic, spec.Workload)
		restart.closing = oldPod.Closing(traffic, pace)
	}
	return restart, true
}

// nameless owns the pods of every plain restart.
var nameless = &cluster.Workload{Workload: manifest.NewWorkload(manifest.Object{}, nil)}

func (p plainRestart) play(ctx context.Context) (result.Rollout, error) {
	state := engine.NewState(nil)
	run := engine.NewRun(state, nil, p.pace)
	w := workload.Manage(run, state.Workload(nameless), p.settings, engine.TimedTemplate(p.pace, kubelet.Life{}, p.oldShutdown))
	startAvailable(run, w, nil, nil)
	watch := watchRollout(run, w)
	watch.terse = true
	if p.isServed {
		watch.requests = requests.Observe(run, w.Pods, p.route, func(*engine.PodTemplate) kubelet.Closing { return p.closing })
	}

	life := kubelet.Life{Runs: p.runs, FlapsEvery: p.flapsEvery, Changes: decodeChanges(p.changes)}
	w.Latest = w.NewRevision(engine.TimedTemplate(p.pace, life, p.newShutdown))
	specChanged(run, w)
	watch.startAfterCommand()
	if err := run.Play(ctx); err != nil {
		return result.Rollout{}, err
	}
	return watch.finish(), nil
}

// A change is encoded as its time and a byte of these flags, since a key cannot hold a slice.
const (
	encodedLength = 9

	readyFlag   = 1
	servingFlag = 2
	killFlag    = 4
)

func encodeChanges(changes []kubelet.Change) string {
	encoded := make([]byte, 0, encodedLength*len(changes))
	for _, change := range changes {
		var flags byte
		if change.Ready {
			flags |= readyFlag
		}
		if change.Serving {
			flags |= servingFlag
		}
		if change.Kill != nil {
			flags |= killFlag
		}
		encoded = binary.LittleEndian.AppendUint64(encoded, math.Float64bits(change.At))
		encoded = append(encoded, flags)
	}
	return string(encoded)
}

func decodeChanges(encoded string) []kubelet.Change {
	changes := make([]kubelet.Change, 0, len(encoded)/encodedLength)
	anyKill := &kubelet.Kill{}
	for entry := range slices.Chunk([]byte(encoded), encodedLength) {
		flags := entry[encodedLength-1]
		change := kubelet.Change{
			At:      math.Float64frombits(binary.LittleEndian.Uint64(entry)),
			Ready:   flags&readyFlag != 0,
			Serving: flags&servingFlag != 0,
		}
		if flags&killFlag != 0 {
			change.Kill = anyKill
		}
		changes = append(changes, change)
	}
	return changes
}

// restartCache is safe for concurrent use.
type restartCache struct {
	mutex   sync.Mutex
	results map[plainRestart]*result.Rollout
}

// play returns a result that the caller may change.
func (c *restartCache) play(ctx context.Context, restart plainRestart) (result.Rollout, error) {
	c.mutex.Lock()
	known := c.results[restart]
	c.mutex.Unlock()
	if known != nil {
		return unshared(*known), nil
	}
	out, err := restart.play(ctx)
	if err != nil {
		return out, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.results == nil {
		c.results = map[plainRestart]*result.Rollout{}
	}
	c.results[restart] = &out
	return unshared(out), nil
}

// unshared is a deep copy. A plain restart has no reason, timeline, pods or working.
func unshared(out result.Rollout) result.Rollout {
	out.Seconds = copyOf(out.Seconds)
	out.FinishesAfter = copyOf(out.FinishesAfter)
	out.Notes = slices.Clone(out.Notes)
	if out.Traffic != nil {
		out.Traffic = copyOf(out.Traffic)
		out.Traffic.Causes = slices.Clone(out.Traffic.Causes)
	}
	if out.Helm == nil {
		return out
	}
	out.Helm = copyOf(out.Helm)
	out.Helm.Helm3After = copyOf(out.Helm.Helm3After)
	out.Helm.Helm4After = copyOf(out.Helm.Helm4After)
	out.Helm.Helm4FailsAfter = copyOf(out.Helm.Helm4FailsAfter)
	return out
}

func copyOf[T any](value *T) *T {
	if value == nil {
		return nil
	}
	return new(*value)
}
