package whatif

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// Need is something that a pod waits for: a Job to complete, a workload to have a ready pod, or any other object to exist.
type Need struct {
	// On is nil for a hook that does not run in a first install, and so never has.
	On   *Change
	Name string
	At   document.Place
}

// joinNeeds leaves out those that are met already, and those that cannot be followed.
func (p *planner) joinNeeds() {
	changeOf := map[*cluster.Workload]*Change{}
	for _, c := range slices.Backward(p.release.Changes) { // so that a hook's first run counts
		changeOf[c.Workload] = c
	}
	firstOf := map[result.Object]*Change{}
	for _, c := range slices.Backward(p.release.Changes) {
		firstOf[c.Object.Ref()] = c
	}
	var byName map[string][]*cluster.Workload
	for _, c := range p.release.Changes {
		if c.Workload == nil || c.HasLeft {
			continue
		}
		for _, shown := range p.Merged.ShownDependencies(c.Workload) {
			if on := firstOf[shown.On.Ref()]; on != nil && (on.Runs || on.Old == nil) {
				c.Needs = append(c.Needs, Need{On: on, Name: on.Object.Name, At: shown.At})
			}
		}
		for _, name := range p.Merged.WorkOf(c.Workload).Needs {
			if byName == nil {
				byName = p.Merged.WorkloadsByNeed()
			}
			for _, needed := range p.find(byName, c.Workload, name) {
				on := changeOf[needed]
				neverRan := on == nil && needed.Applied && p.release.Install
				if neverRan || on != nil && (on.Runs || on.Rolls()) {
					c.Needs = append(c.Needs, Need{On: on, Name: needed.Name, At: name.Place})
				}
			}
		}
	}
	isDone := map[*Change]bool{}
	for _, c := range p.release.Changes {
		p.breakCycles([]*Change{c}, isDone)
	}
}

func (p *planner) find(byName map[string][]*cluster.Workload, waiter *cluster.Workload, name document.Field[string]) []*cluster.Workload {
	found := cluster.Needed(byName, waiter, name.Value)
	if len(found) > 0 || len(p.New.Unread) > 0 {
		return found
	}
	var names []string
	for _, w := range p.Merged.Workloads {
		if w != waiter && !slices.Contains(names, w.Name) {
			names = append(names, w.Name)
		}
	}
	remedy := "name a Job or a workload of the same release"
	if len(names) > 0 {
		remedy = words.Suggest(name.Value, names)
	}
	p.unread(name.Place, waiter, fmt.Sprintf("%s needs %q, and there is no Job or workload of that name", waiter.Name, name.Value), remedy)
	return nil
}

// breakCycles drops the need that closes each one.
func (p *planner) breakCycles(path []*Change, isDone map[*Change]bool) {
	c := path[len(path)-1]
	if isDone[c] {
		return
	}
	c.Needs = slices.DeleteFunc(c.Needs, func(need Need) bool {
		start := slices.Index(path, need.On)
		if start < 0 {
			return false
		}
		var names []string
		for _, member := range path[start:] {
			names = append(names, member.Object.Name)
		}
		cycle := strings.Join(append(names, need.Name), " needs ")
		p.unread(need.At, c.Workload, "the needs form a cycle: "+cycle, "remove one of them, as none could ever start")
		return true
	})
	for _, need := range c.Needs {
		if need.On != nil {
			p.breakCycles(append(path, need.On), isDone)
		}
	}
	isDone[c] = true
}

func (p *planner) unread(at document.Place, waiter *cluster.Workload, reason, remedy string) {
	if at.File == nil {
		reason = at.Path + ": " + reason
		at = waiter.At
	}
	if unread := document.UnreadAt(at, reason, remedy); !slices.Contains(p.release.Unread, unread) {
		p.release.Unread = append(p.release.Unread, unread)
	}
}
