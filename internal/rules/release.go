package rules

import (
	"github.com/rollcast/rollcast/internal/sim"
	"github.com/rollcast/rollcast/internal/whatif"
)

// Release is the forecast of a release, for the rules that are about one.
type Release struct {
	Plan sim.ReleasePlan
	*sim.Released
	ToolIsAssumed bool
}

// RunOnRelease applies only the rules that say why a release does not complete.
func RunOnRelease(input Input) Outcome {
	return run(input, []*Rule{&invalidField, &unknownField, &immutableField, &updateRefused, &hookWaitsForRelease, &releaseFails})
}

// refused lists the objects that the API server would turn down for a cause, whether or not the release gets that far.
func (p *pass) refused(cause whatif.RefusalCause) (changes []*whatif.Change) {
	if p.Release == nil {
		return nil
	}
	for _, c := range p.Release.Plan.Changes {
		if c.Refusal != nil && c.Refusal.Cause == cause && (len(changes) == 0 || changes[len(changes)-1].Object != c.Object) {
			changes = append(changes, c)
		}
	}
	return changes
}

// IsAboutOneVersion reports whether a rule of a release finds the same in a check of its new side.
func IsAboutOneVersion(id string) bool { return id == invalidField.ID || id == unknownField.ID }
