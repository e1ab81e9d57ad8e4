package whatif

import (
	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// RefusalCause is why the API server turns down an object of a release.
type RefusalCause int

// Each comment names the field of the Refusal that is set.
const (
	// NotServed is an apiVersion that the cluster lacks, which most tools find before they send anything.
	NotServed          RefusalCause = iota // Problem
	Invalid                                // Problem
	Immutable                              // Fields
	ReplicasConflict                       //
	RollingUpdateStays                     //
)

// Refusal leaves an object wholly as it was.
type Refusal struct {
	Cause   RefusalCause
	At      document.Place
	Problem *manifest.Problem
	Fields  []admission.Refusal
}

func (p *planner) update(c *Change) admission.Update {
	return admission.Update{Stored: c.Old, Applied: c.Object, Abridged: p.Old.Snapshot != nil}
}

// judgeUpdate sets the Refusal, or IsRecreated.
func (p *planner) judgeUpdate(c *Change) {
	c.Refusal = p.invalid(c.Object)
	if c.Refusal != nil || c.Old == nil || c.IsHook || p.update(c).MakesAnotherJob() {
		return
	}
	if fields := p.update(c).Refusals(); len(fields) > 0 {
		c.Refusal = &Refusal{Cause: Immutable, At: fields[0].Now.Place, Fields: fields}
	} else if c.Running != nil && p.manner.OnServer(c.Object) {
		c.Refusal = p.refusalOnServer(c)
	}
	if c.Refusal != nil && c.Refusal.Cause != ReplicasConflict && p.manner.Recreates(c.Object) {
		c.Refusal = nil
		c.IsRecreated = true
	}
}

func (p *planner) invalid(o *manifest.Object) *Refusal {
	isStrict := p.manner.Strict || p.manner.OnServer(o)
	for i, problem := range o.Problems {
		isRefused := problem.Verdict == manifest.Rejected || problem.Verdict == manifest.Unknown && isStrict
		switch {
		case !isRefused || problem.Harmless || problem.At.Unknown:
		case problem.At.Path == "apiVersion":
			return &Refusal{Cause: NotServed, At: problem.At, Problem: &o.Problems[i]}
		default:
			return &Refusal{Cause: Invalid, At: problem.At, Problem: &o.Problems[i]}
		}
	}
	return nil
}

// refusalOnServer is for what the tool does not own, and so cannot remove or overwrite.
func (p *planner) refusalOnServer(c *Change) *Refusal {
	written := p.written[c.Object.Ref()]
	old := c.Running
	turnsRecreate := written.Strategy.Value == manifest.Recreate && old.Strategy.Value == manifest.RollingUpdate
	switch {
	case turnsRecreate && !old.Rolling.Written: // a cluster always shows the block, whoever wrote it
		return &Refusal{Cause: RollingUpdateStays, At: written.Strategy.Place}
	case !p.manner.ForcesConflicts && written.Replicas.Written && c.Spec.Replicas == written.Replicas.Value &&
		c.Spec.Replicas != c.PodsBefore && autoscalerOwnsReplicas(c, written):
		return &Refusal{Cause: ReplicasConflict, At: written.Replicas.Place}
	default:
		return nil
	}
}
