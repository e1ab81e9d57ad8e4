package sim

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
)

type pod struct {
	id    int
	name  string
	group *group
	shape *shape
	// source is the Pod in the input, if it is one.
	source *cluster.Pod
	// ordinal is a StatefulSet pod's position, from 0, and home a DaemonSet pod's node.
	ordinal int
	home    *node
	state
	membership
}

// state is what the cluster sees of a pod.
type state struct {
	node                           *node
	present, terminating, finished bool
	ready, available, serving      bool
}

func (s state) active() bool  { return s.present && !s.terminating && !s.finished }
func (s state) healthy() bool { return s.active() && s.ready }

// holds is the node whose room the pod takes up, as it does until it is gone.
func (s state) holds() *node {
	if !s.present || s.finished {
		return nil
	}
	return s.node
}

// membership is what one run knows about a pod.
type membership struct {
	fleet    *fleet
	revision *revision
	// journaled is set once the run has saved the state to put back.
	journaled bool
	// doomed is set from the decision to delete the pod until the request goes through.
	doomed  bool
	started bool
	// runsAt is when it leaves phase Pending, and goneAt when its object goes once it is deleted.
	runsAt, readyAt, goneAt float64
	// origin is the pod of the input that it replaces, after so many evictions.
	origin *pod
	moves  int
	wave   int
	// lane is one more than its index in the timeline's pods.
	lane int
}

// shape is what pods made from one template have in common.
type shape struct {
	app       cluster.App
	namespace string
	labels    map[string]string
	requests  []request
	hostPorts []manifest.Port
	budgets   []*budget
	constraints
	// matchedBy are the terms that select these pods.
	matchedBy []*term
	// lives and gones are worked out once for each pace.
	lives [3]*kubelet.Life
	gones [3]*float64
}

type request struct {
	resource string
	index    int
	amount   int64
}

func (w *world) newShape(namespace string, app cluster.App, labels map[string]string) *shape {
	s := &shape{app: app, namespace: namespace, labels: labels, budgets: w.budgets.Matching(namespace, labels)}
	if !w.placing() {
		return s
	}
	for resource, amount := range app.Requests {
		if amount > 0 {
			if !slices.Contains(w.resources, resource) {
				w.resources = append(w.resources, resource)
			}
			s.requests = append(s.requests, request{resource, slices.Index(w.resources, resource), amount})
		}
	}
	slices.SortFunc(s.requests, func(a, b request) int { return cmp.Compare(a.resource, b.resource) })
	s.hostPorts = app.HostPorts()
	w.enrol(s)
	return s
}

func (w *world) kubelet(s *shape) kubelet.Pod {
	return kubelet.PodOn(w.cluster, s.app)
}

func (w *world) life(s *shape, pace kubelet.Pace) *kubelet.Life {
	if s.lives[pace] == nil {
		life := w.kubelet(s).Life(pace)
		s.lives[pace] = &life
	}
	return s.lives[pace]
}

func (w *world) gone(s *shape, pace kubelet.Pace) float64 {
	if s.gones[pace] == nil {
		s.gones[pace] = new(w.kubelet(s).Gone(pace))
	}
	return *s.gones[pace]
}

// revisionLabels are a template's labels with the one by which its controller marks a revision.
func (g *group) revisionLabels(spec *manifest.Workload, revision int) map[string]string {
	labels := map[string]string{}
	maps.Copy(labels, spec.Template.Labels.Value)
	key := cluster.RevisionLabel(spec.Kind)
	if labels[key] = "v" + strconv.Itoa(revision); revision == 1 && len(g.pods) > 0 {
		labels[key] = cmp.Or(g.pods[0].shape.labels[key], labels[key])
	}
	return labels
}

func setName(spec *manifest.Workload, revision int) string {
	return spec.Name + "-v" + strconv.Itoa(revision)
}

// podName stands in for the random names that controllers give. Index counts from 0.
func podName(spec *manifest.Workload, revision, index int, home *node) string {
	switch {
	case spec.Kind == manifest.StatefulSet:
		return spec.Name + "-" + strconv.Itoa(spec.FirstOrdinal.Value+index)
	case home != nil:
		return setName(spec, revision) + "-" + home.Name
	default:
		return setName(spec, revision) + "-" + strconv.Itoa(index+1)
	}
}
