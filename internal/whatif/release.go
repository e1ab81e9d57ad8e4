package whatif

import (
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// Phase is the part of a release in which a tool sends an object.
type Phase int

// An object that is no hook is sent During.
const (
	Before Phase = iota
	During
	After
)

// Manner is how a deploy tool sends objects, whenever it does.
type Manner struct {
	// Hook reports whether an object is a hook, and in which phases it runs this time.
	Hook func(*manifest.Object) (phases []Phase, isHook bool)
	// Deletes reports whether an object that has left the release is deleted.
	Deletes func(*manifest.Object) bool
	// Recreates reports whether an object is made anew when its update is refused.
	Recreates func(*manifest.Object) bool
	// OnServer reports whether an object is applied on the server.
	OnServer func(*manifest.Object) bool
	// KeepsReplicas reports whether a workload's count is left out of what is sent.
	KeepsReplicas func(*manifest.Object) bool
	// ForcesConflicts takes a field from another manager. Strict refuses unknown fields, as any apply on the server does.
	ForcesConflicts bool
	Strict          bool
}

// Sides are the two versions of a release.
type Sides struct {
	// Old and New are the objects as they are written. Old has all of a cluster's if it is one.
	Old, New *manifest.Set
	// Running is the cluster with the old side, and Merged the same with the new side laid over it.
	Running, Merged *cluster.Cluster
	// Restarts, if set, are taken to have a new template whatever they have.
	Restarts map[result.Object]bool
}

// Release is what a tool has to do, object by object.
type Release struct {
	Install bool
	// Changes are the new side's objects in their order, and then those that have left.
	Changes []*Change
	// Unread are the needs that could not be followed.
	Unread []document.Unread
}

// Change is one object of a release. A hook has one for each phase that it runs in.
type Change struct {
	// Object is the new one, unless it HasLeft. Old is nil for one that is new.
	Object *manifest.Object
	Old    *manifest.Object
	Phase  Phase
	IsHook bool
	// HasLeft is set if only the old side has it.
	HasLeft   bool
	IsDeleted bool
	// Refusal is nil unless the API server turns it down. IsRecreated is set if the tool gets round one.
	Refusal     *Refusal
	IsRecreated bool

	// Workload is nil for an object that runs no pod of its own. Running is nil unless it runs already.
	Workload *cluster.Workload
	Running  *cluster.Workload
	// PodsBefore is the count that Running has, and Spec what it is then given.
	PodsBefore     int
	Spec           Spec
	HasNewTemplate bool
	// ResetsAutoscaler is set if the count that is sent overrides an autoscaler's.
	ResetsAutoscaler bool

	// Runs is set for a Job, or a Pod that is a hook, that the release starts.
	Runs    bool
	Runtime config.Runtime
	Needs   []Need
}

// Rolls reports whether it is a workload whose controller replaces pods.
func (c *Change) Rolls() bool { return c.Workload != nil && c.Workload.Rolls() }

// IsActive reports whether sending it starts or stops a pod, or is meant to.
func (c *Change) IsActive() bool {
	switch {
	case c.HasLeft:
		return c.IsDeleted && c.Rolls()
	case c.Rolls():
		return c.Running == nil || c.HasNewTemplate || c.IsRecreated || c.Spec.Replicas != c.PodsBefore
	default:
		return c.Runs
	}
}

// NewRelease pairs the objects of two sides, which must each define a workload only once.
func NewRelease(sides Sides, manner Manner, install bool) *Release {
	p := planner{
		Sides:   sides,
		manner:  manner,
		release: &Release{Install: install},
		old:     objectsByName(sides.Running.Set),
		written: map[result.Object]*manifest.Workload{},
		running: workloadsByName(sides.Running),
		merged:  workloadsByName(sides.Merged),
	}
	for _, w := range sides.New.Workloads {
		p.written[w.Ref()] = w
	}
	for _, o := range sides.New.Objects() {
		if o.Kind != manifest.NodeKind && o.Owner == nil {
			p.addSent(o)
		}
	}
	p.addLeft()
	p.joinNeeds()
	return p.release
}

type planner struct {
	Sides
	manner  Manner
	release *Release

	old             map[result.Object]*manifest.Object
	written         map[result.Object]*manifest.Workload
	running, merged map[result.Object]*cluster.Workload
}

func objectsByName(set *manifest.Set) map[result.Object]*manifest.Object {
	objects := set.Objects()
	named := make(map[result.Object]*manifest.Object, len(objects))
	for _, o := range objects {
		named[o.Ref()] = o
	}
	return named
}

func workloadsByName(c *cluster.Cluster) map[result.Object]*cluster.Workload {
	named := make(map[result.Object]*cluster.Workload, len(c.Workloads))
	for _, w := range c.Workloads {
		named[w.Ref()] = w
	}
	return named
}

func (p *planner) addSent(o *manifest.Object) {
	phases, isHook := p.manner.Hook(o)
	if !isHook {
		phases = []Phase{During}
	}
	for _, phase := range phases {
		c := &Change{Object: o, Phase: phase, IsHook: isHook, Workload: p.merged[o.Ref()]}
		if !o.HasGeneratedName() {
			c.Old = p.old[o.Ref()]
		}
		if c.Rolls() {
			p.planRollout(c)
		}
		p.judgeUpdate(c)
		if c.Workload != nil && !c.Rolls() {
			p.planJob(c)
		}
		p.release.Changes = append(p.release.Changes, c)
		if c.Rolls() { // it has one set of pods, in however many phases it is sent
			return
		}
	}
}

// addLeft knows nothing of a cluster's objects, as those need not be this release's.
func (p *planner) addLeft() {
	if len(p.New.Unread) > 0 { // what seems to have left may be in there
		return
	}
	kept := p.New.Names()
	for _, o := range p.Old.Objects() {
		_, isHook := p.manner.Hook(o)
		if kept[o.Ref()] || isHook || o.UID != "" || o.Owner != nil || o.Kind == manifest.NodeKind {
			continue
		}
		c := &Change{Object: o, Old: o, Phase: During, HasLeft: true, IsDeleted: p.manner.Deletes(o), Workload: p.merged[o.Ref()]}
		if c.Rolls() {
			c.Running = p.running[o.Ref()]
			c.PodsBefore = podsOf(c.Running)
		}
		p.release.Changes = append(p.release.Changes, c)
	}
}

func (p *planner) planJob(c *Change) {
	w := c.Workload
	c.Runtime = p.Merged.WorkOf(w).Runtime
	c.Spec = SpecOf(w)
	switch {
	case w.Descriptor().Bare:
		c.Runs = c.IsHook
	case w.Kind == manifest.Job:
		c.Runs = c.IsHook || c.Old == nil || c.IsRecreated || p.update(c).MakesAnotherJob()
	}
}
