package engine

import (
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/kubelet"
)

// PodTemplate is what pods made from one template have in common, worked out once.
type PodTemplate struct {
	*Traits
	shutdowns kubelet.Paced
	lives     [len(kubelet.Paced{})]*kubelet.Life
	// App has the pod spec as it is written.
	App cluster.App
	// nodeRules is 0 until NodeRulesID is asked.
	nodeRules int32
	// refusedIn is the last retry round in which one of these fit nowhere.
	refusedIn int32
}

// NewTemplate joins a pod spec to the budgets and the affinity terms of the cluster.
func (s *State) NewTemplate(owner *Workload, namespace string, app cluster.App, labels map[string]string) *PodTemplate {
	t := &PodTemplate{Traits: s.traitsOf(owner, namespace, app.Template, labels), App: app}
	for pace := range t.shutdowns {
		t.shutdowns[pace] = t.Kubelet().Gone(kubelet.Pace(pace))
	}
	return t
}

// NodeRulesID is the same number for templates that select the same nodes and tolerate the same taints.
func (s *State) NodeRulesID(t *PodTemplate) int32 {
	if t.nodeRules == 0 {
		text := t.App.NodeRules()
		if s.nodeRules[text] == 0 {
			s.nodeRules[text] = int32(len(s.nodeRules) + 1)
		}
		t.nodeRules = s.nodeRules[text]
	}
	return t.nodeRules
}

var noTraits Traits

// TimedTemplate is a template of which nothing is known but how its pods start and stop at one pace.
func TimedTemplate(pace kubelet.Pace, life kubelet.Life, shutdown float64) *PodTemplate {
	t := &PodTemplate{Traits: &noTraits}
	t.lives[pace] = &life
	t.shutdowns[pace] = shutdown
	return t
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
func (t *PodTemplate) Shutdown(pace kubelet.Pace) float64 { return t.shutdowns[pace] }

func (t *PodTemplate) finalizers() []string {
	if !t.hasFinalizers {
		return nil
	}
	return t.App.Finalizers
}
