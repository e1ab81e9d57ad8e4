package whatif

import (
	"slices"

	"github.com/rollcast/rollcast/internal/config"
)

// HasUnknownTime reports whether the release waits for a start, or a Job's run, whose length nobody has given.
func (c *Change) HasUnknownTime() bool {
	if c.Runs {
		return !c.Runtime.Written
	}
	startsPods := c.Rolls() && !c.HasLeft && c.Spec.Replicas > 0 && (c.HasNewTemplate || c.IsRecreated || c.Spec.Replicas > c.PodsBefore)
	return startsPods && c.Spec.App.StartUnknown() && c.Spec.App.Main.ProbedForReady()
}

// Supposing copies the changes, with another start time or runtime for one. Alone leaves the others out.
func (r *Release) Supposing(subject *Change, time config.Time, alone bool) []*Change {
	changes := r.Changes
	if alone {
		changes = []*Change{subject}
	}
	copies := make([]*Change, len(changes))
	copyOf := make(map[*Change]*Change, len(changes))
	for i, c := range changes {
		copies[i] = new(*c)
		copyOf[c] = copies[i]
	}
	for _, c := range copies {
		c.Needs = slices.DeleteFunc(slices.Clone(c.Needs), func(need Need) bool { return need.On != nil && copyOf[need.On] == nil })
		for i, need := range c.Needs {
			c.Needs[i].On = copyOf[need.On]
		}
	}
	if supposed := copyOf[subject]; supposed.Runs {
		supposed.Runtime = config.Runtime{Time: time}
	} else {
		supposed.Spec.App = supposed.Spec.App.WithStartup(time)
	}
	return copies
}
