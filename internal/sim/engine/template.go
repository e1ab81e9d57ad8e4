package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
	"github.com/rollcast/rollcast/internal/manifest"
)

// PodTemplate is what pods made from one template have in common, worked out once.
type PodTemplate struct {
	// App has the pod spec as it is written.
	App       cluster.App
	Namespace string
	Labels    map[string]string
	// Budgets are those that select these pods.
	Budgets   []*Budget
	Admission cluster.Admission

	// The rest is set only where there are nodes. Requests are in order of name.
	Requests  []Request
	HostPorts []manifest.Port
	// Affinity, AntiAffinity and Spread are in the order of their namesakes in App.
	Affinity     []*Term
	AntiAffinity []*Term
	Spread       []*Spread
	// MatchedBy are the terms, of any pod, that select these pods.
	MatchedBy []*Term

	// serves are the webhooks that these pods are behind, and checkedBy those that are asked about them.
	serves    []*Gate
	checkedBy []*Gate

	finalizers []string
	cluster    *cluster.Cluster
	lives      [len(kubelet.Paced{})]*kubelet.Life
	shutdowns  [len(kubelet.Paced{})]*float64
}

// Request is an amount of one resource.
type Request struct {
	Resource string
	Amount   int64
	// index numbers the resource within a State.
	index int
}

// NewTemplate joins a pod spec to the budgets and the affinity terms of the cluster.
func (s *State) NewTemplate(owner *Workload, namespace string, app cluster.App, labels map[string]string) *PodTemplate {
	t := &PodTemplate{
		App:        app,
		Namespace:  namespace,
		Labels:     labels,
		Admission:  s.Cluster.Admit(owner.Declared, app.Template),
		finalizers: app.Finalizers,
		cluster:    s.Cluster,
	}
	twin := s.twinOf(t)
	if twin != nil {
		t.Budgets = twin.Budgets
	} else {
		t.Budgets = s.budgets.Matching(namespace, labels)
	}
	s.LowestPriority = min(s.LowestPriority, t.Admission.Priority.Value)
	s.joinGates(t)
	if s.HasNodes() {
		t.Requests = s.requestsOf(t.Admission.Requests, twin)
		t.HostPorts = app.HostPorts()
		s.addToTopology(t, twin)
	}
	return t
}

// twinOf is the last template if the same selectors pick it, or nil. The Pods of a dump come in runs of those.
func (s *State) twinOf(t *PodTemplate) *PodTemplate {
	if len(s.topology.templates) == 0 {
		return nil
	}
	last := s.topology.templates[len(s.topology.templates)-1]
	if last.Namespace != t.Namespace || !maps.Equal(last.Labels, t.Labels) {
		return nil
	}
	return last
}

// TimedTemplate is a template of which nothing is known but how its pods start and stop at one pace.
func TimedTemplate(pace kubelet.Pace, life kubelet.Life, shutdown float64) *PodTemplate {
	t := &PodTemplate{}
	t.lives[pace] = &life
	t.shutdowns[pace] = &shutdown
	return t
}

func (s *State) requestsOf(amounts manifest.Resources, twin *PodTemplate) []Request {
	if twin != nil && maps.Equal(amounts, twin.Admission.Requests) {
		return twin.Requests
	}
	var requests []Request
	for resource, amount := range amounts {
		if amount <= 0 {
			continue
		}
		if !slices.Contains(s.resources, resource) {
			s.resources = append(s.resources, resource)
		}
		requests = append(requests, Request{Resource: resource, Amount: amount, index: slices.Index(s.resources, resource)})
	}
	slices.SortFunc(requests, func(a, b Request) int { return cmp.Compare(a.Resource, b.Resource) })
	return requests
}

// Kubelet is the template as a kubelet runs it.
func (t *PodTemplate) Kubelet() kubelet.Pod { return kubelet.PodOn(t.cluster, t.App) }

// Life is what a pod does after it is placed.
func (t *PodTemplate) Life(pace kubelet.Pace) *kubelet.Life {
	if t.lives[pace] == nil {
		t.lives[pace] = new(t.Kubelet().Life(pace))
	}
	return t.lives[pace]
}

// NeverReady makes the pods stay unready, for a cause that the spec does not show.
func (t *PodTemplate) NeverReady(trouble string) {
	for pace := range t.lives {
		if life := t.Life(kubelet.Pace(pace)); life.Trouble == "" {
			*life = kubelet.Life{Runs: life.Runs, Trouble: trouble}
		}
	}
}

// Shutdown runs from a pod's deletion until it is gone.
func (t *PodTemplate) Shutdown(pace kubelet.Pace) float64 {
	if t.shutdowns[pace] == nil {
		t.shutdowns[pace] = new(t.Kubelet().Gone(pace))
	}
	return *t.shutdowns[pace]
}
