package admission_test

import (
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/manifest"
)

func refused(t *testing.T, old, now string) string {
	t.Helper()
	load := func(text string) *manifest.Set {
		set := admission.Load([]document.Input{{Name: "in.yaml", Data: []byte(text)}}, manifest.Options{Version: manifest.Version{Minor: 34}})
		if len(set.Unread) > 0 {
			t.Fatalf("%v in\n%s", set.Unread, text)
		}
		return set
	}
	var fields []string
	for _, update := range admission.Updates(load(old), load(now)) {
		for _, refusal := range update.Refusals() {
			if !update.IsRecreated() {
				fields = append(fields, refusal.Field)
			}
		}
	}
	return strings.Join(fields, " ")
}

// The conformance tests hold the API server to the same verdicts.
func TestUpdates(t *testing.T) {
	for _, update := range fixture.Updates() {
		if got := refused(t, update.Old, update.New); got != update.Refused {
			t.Errorf("%s: %q is refused, not %q", update.Name, got, update.Refused)
		}
	}
}

func TestAJobThatMayNotBeUpdatedIsNotRefused(t *testing.T) {
	job := func(meta, spec, image string) string {
		return fixture.Object("batch/v1", "Job", meta, "spec: {"+spec+"template: {spec: {restartPolicy: Never, containers: [{name: a, image: '"+image+"'}]}}}")
	}
	for _, c := range []struct{ meta, spec, image, want string }{
		{meta: "name: a", image: "a:2", want: "template"},
		{meta: "name: a, annotations: {argocd.argoproj.io/sync-options: Prune=false}", image: "a:2", want: "template"},
		{meta: "name: a", image: "a:${TAG}"},
		{meta: "name: 'a-${SHA}'", image: "a:2"},
		{meta: "generateName: a-", image: "a:2"},
		{meta: "name: a", spec: "ttlSecondsAfterFinished: 60, ", image: "a:2"},
		{meta: "name: a, annotations: {helm.sh/hook: pre-upgrade}", image: "a:2"},
		{meta: "name: a, annotations: {argocd.argoproj.io/hook: PreSync}", image: "a:2"},
		{meta: "name: a, annotations: {argocd.argoproj.io/sync-options: 'Force=true,Replace=true'}", image: "a:2"},
		{meta: "name: a, annotations: {kustomize.toolkit.fluxcd.io/force: enabled}", image: "a:2"},
	} {
		if got := refused(t, job(c.meta, c.spec, "a:1"), job(c.meta, c.spec, c.image)); got != c.want {
			t.Errorf("%+v: %q is refused", c, got)
		}
	}
}

func TestWhatASnapshotDropsIsNoChange(t *testing.T) {
	load := func(text string) *manifest.Set {
		return admission.Load([]document.Input{{Name: "in.yaml", Data: []byte(text)}}, manifest.Options{Version: manifest.Version{Minor: 34}})
	}
	want := map[string]int{"selector gains a label": 1, "claim template grows": 1, "claim template's label": 0, "Job's arguments": 0}
	for _, update := range fixture.Updates() {
		count, isListed := want[update.Name]
		if !isListed {
			continue
		}
		stored := load(update.Old)
		stored.Snapshot = &manifest.Snapshot{}
		if got := admission.Updates(stored, load(update.New))[0].Refusals(); len(got) != count {
			t.Errorf("%s: %d refusals, not %d", update.Name, len(got), count)
		}
	}
}
