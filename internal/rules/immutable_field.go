package rules

import (
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var immutableField = Rule{
	ID: "immutable-field", Severity: result.Error, check: checkImmutableField,
	Doc: Doc{
		Summary: "A change touches a field that cannot be updated, so the API server refuses it.",
		Symptoms: []string{
			"The Deployment \"web\" is invalid: spec.selector: Invalid value: ...: field is immutable",
			"Forbidden: updates to statefulset spec for fields other than 'replicas', ... are forbidden",
			"UPGRADE FAILED: cannot patch \"migrate\" with kind Job",
		},
		Why: "Each version is valid alone, and a first install of either works. The refused object stays wholly as it was, " +
			"while kubectl and Helm still apply the others, so the release is left half done.",
		Fires: "In release or diff, or with manifests laid over a cluster by --live, a change touches a workload's selector; a StatefulSet's " +
			"volumeClaimTemplates, serviceName or podManagementPolicy; a Job's template; a Service's clusterIP; or a " +
			"claim's storageClassName, accessModes or volumeMode.",
		Quiet: "Both sides are equal after defaults, or the value is a placeholder. The object is a Helm or Argo CD hook, or is " +
			"annotated for Argo CD, Flux or kapp to recreate it. A Job has a new name, or had ttlSecondsAfterFinished and " +
			"no cluster shows that it is still there. Against a cluster, a Job only lacks something, which a webhook may have added.",
		Fix: "Keep the field as it was, or delete the object before the apply. With --cascade=orphan a workload's pods keep " +
			"running, and the new object adopts those that its selector matches. Give a Job a new name, or make it a hook.",
		Example: `selector:
  matchLabels: {app: web}            # as it was
template:
  metadata:
    labels: {app: web, tier: front}  # a new label goes on the pods alone`,
	},
}

func checkImmutableField(p *pass) {
	for _, c := range p.refused(whatif.Immutable) {
		p.reportImmutable(c.Object, c.Refusal.Fields)
	}
	if p.Stored == nil {
		return
	}
	for _, update := range admission.Updates(p.Stored, p.Cluster.Set) {
		if !update.IsRecreated() {
			p.reportImmutable(update.Applied, update.Refusals())
		}
	}
}

func (p *pass) reportImmutable(o *manifest.Object, refusals []admission.Refusal) {
	for _, refusal := range refusals {
		p.report(o, refusal.Now.Place, "the API server refuses to update %s: spec.%s cannot change", name(o), refusal.Field).
			label(refusal.Now.Place, "%s", whatChanged(refusal)).
			note("nothing else in this %s is updated either", o.Kind).
			help("%s", wayRound(o, refusal))
	}
}

func whatChanged(r admission.Refusal) string {
	key := r.Now.Key
	if key == "" {
		key = "this item"
	}
	switch {
	case r.Was.Type == document.ListType && r.Now.Type == document.ListType:
		return key + " had " + words.Count(len(r.Was.Children), "item")
	case !r.Now.Written:
		return key + " is removed"
	case !r.Was.Written && r.Was.Text == "":
		return key + " is new"
	case r.Field == "template" && key != "image": // an old argument or variable may hold a secret
		return key + " has changed"
	case !r.Was.Written:
		return key + " was " + strconv.Quote(r.Was.Text) + " (default)"
	}
	return key + " was " + strconv.Quote(r.Was.Text)
}

func wayRound(o *manifest.Object, r admission.Refusal) string {
	const orphan = "delete it with --cascade=orphan before the apply"
	switch {
	case o.Kind == manifest.Job:
		return "give the Job a new name, make it a hook, or delete it before the apply"
	case o.Kind == "Service":
		return "keep the address, or delete the Service before the apply, which interrupts its traffic"
	case o.Kind == "PersistentVolumeClaim":
		return "keep it, or make a claim of a new name and copy the data"
	case r.Field == "selector":
		return "keep the selector, and put new labels on the pods alone; or " + orphan + ", and remove the old pods that no longer match"
	case strings.HasSuffix(r.Now.Path, "requests.storage"):
		return "keep the size here and expand each claim itself; to size new claims too, " + orphan
	}
	return "keep it as it was, or " + orphan + ", which leaves the pods and claims as they are"
}
