package workload

import (
	"cmp"
	"maps"
	"strconv"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// NewTemplate makes one revision's template, labelled as the controller labels it.
func NewTemplate(state *engine.State, owner *engine.Workload, spec *manifest.Workload, app cluster.App, revision int) *engine.PodTemplate {
	if !state.NeedsLabels() {
		return state.NewTemplate(owner, spec.Namespace, app, nil)
	}
	hash := "v" + strconv.Itoa(revision)
	if revision == 1 && len(owner.Pods) > 0 {
		hash = cmp.Or(owner.Pods[0].Template.Labels[spec.Descriptor().RevisionLabel], hash)
	}
	return labelledTemplate(state, owner, spec, app, spec.Template, hash)
}

// templateAtRest is that of the pods which replace the input's. Every run gets the same one, and none may change it.
func templateAtRest(state *engine.State, owner *engine.Workload) *engine.PodTemplate {
	declared := owner.Declared
	return owner.TemplateAtRest(func() *engine.PodTemplate { return NewTemplate(state, owner, declared.Workload, declared.App, 1) })
}

// labelledTemplate takes its labels from written, and adds the revision's hash.
func labelledTemplate(state *engine.State, owner *engine.Workload, spec *manifest.Workload, app cluster.App, written *manifest.Template, hash string) *engine.PodTemplate {
	labels := map[string]string{}
	maps.Copy(labels, written.Labels.Value)
	labels[spec.Descriptor().RevisionLabel] = hash
	return state.NewTemplate(owner, spec.Namespace, app, labels)
}

// PodName stands in for the random names that controllers give. Ordinal counts from 0.
func PodName(workload string, settings Settings, revision, ordinal int, target *engine.Node) string {
	switch {
	case settings.Kind.Ordinals:
		return workload + "-" + strconv.Itoa(settings.FirstOrdinal+ordinal)
	case target != nil:
		return revisionName(workload, revision) + "-" + target.Name
	default:
		return revisionName(workload, revision) + "-" + strconv.Itoa(ordinal+1)
	}
}

func revisionName(workload string, revision int) string {
	return workload + "-v" + strconv.Itoa(revision)
}
