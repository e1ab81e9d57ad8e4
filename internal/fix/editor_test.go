package fix

import (
	"bytes"
	"testing"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/manifest"
)

const blockStyle = `# first
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: &n 3   # kept
  strategy:
  template:
    spec:
      terminationGracePeriodSeconds: *n
      containers:
      - &c
        name: "web"
        args:
        - |
          text
      - <<: *c
        name: b
`

func load(data []byte) *manifest.Set {
	return admission.Load([]document.Input{{Name: "in.yaml", Data: data}}, manifest.Options{Version: manifest.DefaultVersion})
}

// FuzzApply requires that an edit is either refused, or made with nothing else lost.
func FuzzApply(f *testing.F) {
	const json = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": {"containers": [{"name": "a"}]}}`
	for _, seed := range []string{blockStyle, "#\u2028\u2028\u2028\n" + blockStyle, "a: 1\n---\n" + blockStyle + "---\n" + json, json, fixture.Workload{Pod: "terminationGracePeriodSeconds: 5"}.String()} {
		f.Add([]byte(seed))
		f.Add(bytes.ReplaceAll([]byte(seed), []byte("\n"), []byte("\r\n")))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := load(data)
		for i, w := range before.Workloads {
			edits := []manifest.Edit{w.Set(w.Template.Grace.Place, 77), w.Remove(w.Template.Grace.Place)}
			for _, c := range w.Template.Containers {
				edits = append(edits, w.Set(c.Lifecycle.Child("preStop"), manifest.Mapping{"sleep", manifest.Mapping{"seconds", 5}}))
			}
			for j, edit := range edits {
				edited, err := Apply(data, []manifest.Edit{edit})
				if err != nil {
					continue
				}
				after := load(edited)
				if len(after.Workloads) != len(before.Workloads) || len(after.Unread) > len(before.Unread) || j == 0 && after.Workloads[i].Template.Grace.Value != 77 {
					t.Fatalf("%s of %s gives:\n%q", edit.Path, w.ID(), edited)
				}
				Edited([]document.Input{{Data: data}}, []document.Input{{Data: edited}})
			}
		}
	})
}
