package cluster

import "github.com/rollcast/rollcast/internal/manifest"

// Priority is a pod's standing with the scheduler.
type Priority struct {
	// Class is empty for a pod that has none.
	Class         string
	Value         int
	NeverPreempts bool
}

// SystemCritical is the value of system-cluster-critical, which is above any that a user may define.
const SystemCritical = 2_000_000_000

// priorities are the classes that the input defines, or that its Pods show.
type priorities struct {
	byName    map[string]Priority
	byDefault Priority
	// defined holds the names of the PriorityClass objects. It is all of them if complete is set.
	defined  map[string]bool
	complete bool
}

func findPriorities(set *manifest.Set) *priorities {
	p := &priorities{defined: map[string]bool{}, byName: map[string]Priority{
		"system-cluster-critical": {Class: "system-cluster-critical", Value: SystemCritical},
		"system-node-critical":    {Class: "system-node-critical", Value: SystemCritical + 1000},
	}}
	for name := range p.byName {
		p.defined[name] = true
	}
	for _, w := range set.Workloads {
		if t := w.Template; t.Admitted && t.PriorityClassName.Written {
			p.byName[t.PriorityClassName.Value] = p.of(t)
		}
	}
	for _, class := range set.PriorityClasses {
		priority := Priority{Class: class.Name, Value: class.Value, NeverPreempts: class.NeverPreempts}
		p.byName[class.Name] = priority
		p.defined[class.Name] = true
		// Every cluster has the system classes, so a dump that has them has listed them all.
		p.complete = p.complete || class.UID != "" && class.Value >= SystemCritical
		if class.GlobalDefault && (p.byDefault.Class == "" || class.Value < p.byDefault.Value) {
			p.byDefault = priority
		}
	}
	return p
}

// of models the Priority admission plugin. A class that is not known counts as 0.
func (p *priorities) of(t *manifest.Template) Priority {
	name := t.PriorityClassName.Value
	known, isKnown := p.byName[name]
	switch {
	case t.Admitted || name != "" && !isKnown:
		return Priority{Class: name, Value: t.Priority, NeverPreempts: t.NeverPreempts}
	case name == "":
		return p.byDefault
	default:
		return known
	}
}

func (p *priorities) lacksClassOf(t *manifest.Template) bool {
	class := t.PriorityClassName
	return p.complete && class.Value != "" && !class.Unknown && !p.defined[class.Value]
}

// PriorityOf is that of a template's pods.
func (c *Cluster) PriorityOf(t *manifest.Template) Priority { return c.priorities.of(t) }
