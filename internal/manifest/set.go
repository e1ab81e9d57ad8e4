package manifest

import (
	"slices"
	"time"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/result"
)

// Set holds the objects of some inputs, each list in the order of the input.
type Set struct {
	// Workloads includes Jobs, CronJobs, ReplicaSets and Pods.
	Workloads   []*Workload
	Budgets     []*Budget
	Autoscalers []*Autoscaler
	Services    []*Service
	Routes      []*Route
	Nodes       []*Node
	Quotas      []*Quota
	Claims      []*Claim
	Others      []*Other
	Events      []*Event
	Surroundings
	// Listed are the kinds that have an empty list of their own, such as a PodDisruptionBudgetList, which shows that they were looked for.
	Listed []string
	// Snapshot is nil unless `rollcast snapshot` wrote the input.
	Snapshot *Snapshot
	// Stored is the cluster that With has laid manifests over, or nil.
	Stored *Set
	// Newest is the latest timestamp, which is as near as a dump comes to saying when it was made.
	Newest time.Time

	// Targets are those of the inputs that held anything.
	Targets []result.Target
	Unread  []document.Unread
	// Pasted are the files that had to be cleaned up.
	Pasted []*document.File
	// Files counts the inputs, and Foreign the YAML documents that are not Kubernetes objects.
	Files, Foreign int
}

func (s *Set) add(object any) {
	switch o := object.(type) {
	case *Workload:
		s.Workloads = append(s.Workloads, o)
	case *Budget:
		s.Budgets = append(s.Budgets, o)
	case *Autoscaler:
		s.Autoscalers = append(s.Autoscalers, o)
	case *Service:
		s.Services = append(s.Services, o)
	case *Route:
		s.Routes = append(s.Routes, o)
	case *Node:
		s.Nodes = append(s.Nodes, o)
	case *Quota:
		s.Quotas = append(s.Quotas, o)
	case *Claim:
		s.Claims = append(s.Claims, o)
	case *Other:
		s.Others = append(s.Others, o)
	case *Snapshot:
		s.Snapshot = o
	case *Event:
		s.Events = append(s.Events, o)
	default:
		s.Surroundings.add(object)
	}
}

// Modelled lists the objects of every modelled kind.
func (s *Set) Modelled() []*Object {
	return slices.Concat(metas(s.Workloads), metas(s.Budgets), metas(s.Autoscalers), metas(s.Services),
		metas(s.Routes), metas(s.Nodes), metas(s.Quotas), metas(s.Claims))
}

func metas[T Typed](typed []T) []*Object {
	objects := make([]*Object, len(typed))
	for i, object := range typed {
		objects[i] = object.Meta()
	}
	return objects
}
