package targets

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/result"
)

// referent is an object that a Flux object can refer to. The zero value is one that was not found.
type referent struct {
	result.Object
	root *origin.Value
	// owner is the target that rendered it, and is nil for one in a file.
	owner *Target
}

var referentKind = lazy.Regexp(`(?m)(^\s*|[{,] *)"?kind"?: *["']?(ConfigMap|Secret|HelmChart|HelmRelease|Kustomization|ArtifactGenerator|(Helm|Git|OCI)Repository)\b`)

func referentsIn(texts []*origin.Text, owner *Target) (all []referent) {
	for _, text := range texts {
		for _, doc := range text.Documents() {
			if len(doc.Text()) <= largestObject && bytes.Contains(doc.Text(), []byte("kind")) && referentKind().Match(doc.Text()) && doc.Root() != nil {
				r := referent{Object: objectOf(doc.Root(), ""), root: doc.Root(), owner: owner}
				all = append(all, r)
				for _, artifact := range r.root.Get("spec", "artifacts").List() { // a generator stands for what it makes
					r.Kind = "ExternalArtifact"
					r.Name = artifact.Get("name").String()
					all = append(all, r)
				}
			}
		}
	}
	return all
}

// referentsInFiles also looks outside what was named, as sources are often kept apart from their releases.
func (f *finder) referentsInFiles() []referent {
	var texts []*origin.Text
	visit := func(name, path string) error {
		if document.InFolder(filepath.Base(name), false) && !f.isLeftOut(path) {
			text, _ := f.tree.Text(path) // one that cannot be read has none
			texts = append(texts, text)
		}
		return nil
	}
	for _, top := range f.searched() {
		_ = f.walk(top, func(name, path string) bool {
			return document.InFolder(filepath.Base(name), true) && !f.isLeftOut(path)
		}, visit) // likewise
	}
	for _, entry := range f.listing.Files {
		if entry.Folder == "" {
			text, _ := f.tree.Text(entry.Path)
			texts = append(texts, text)
		}
	}
	return referentsIn(texts, nil)
}

// searched lists the repositories of what was named, or the named folders themselves outside any.
func (f *finder) searched() (tops []string) {
	for _, path := range f.Paths {
		path = source.Resolve(path)
		if top := cmp.Or(source.Top(path), path); f.tree.IsFolder(top) && !slices.Contains(tops, top) {
			tops = append(tops, top)
		}
	}
	return tops
}

// lookUp finds an object that a target refers to: among what the targets above it deploy, then elsewhere in
// their cluster, and then in the nearest file. Files that are equally near and differ give none.
func (f *finder) lookUp(t *Target, kind, name, namespace string) referent {
	namespace = cmp.Or(namespace, t.Object.Namespace)
	fits := func(r referent) bool {
		return r.Kind == kind && r.Name == name && (r.Namespace == namespace || r.Namespace == "" || namespace == "")
	}
	var related []*Target
	for above := t.parent; above != nil; above = above.parent {
		related = append(related, above)
	}
	for _, other := range slices.Concat(related, flatten([]*Target{t.root()}), flatten(f.filesBeside[filepath.Dir(t.root().At.Text.Path)])) {
		if !other.isRendered {
			continue
		}
		if i := slices.IndexFunc(other.referents(), fits); i >= 0 {
			return other.referents()[i]
		}
	}
	var nearest []referent
	best := -1
	for _, r := range f.inFiles() {
		if !fits(r) || (kind == "ConfigMap" || kind == "Secret") && f.isOfAnotherCluster(t, r) {
			continue
		}
		switch shared := sharedSteps(r.root.At.Text.Path, t.root().At.Text.Path); {
		case shared > best:
			best = shared
			nearest = []referent{r}
		case shared == best:
			nearest = append(nearest, r)
		}
	}
	differs := func(r referent) bool {
		return slices.ContainsFunc([]string{"data", "stringData", "spec"}, func(key string) bool {
			return !reflect.DeepEqual(r.root.Get(key).Plain(), nearest[0].root.Get(key).Plain())
		})
	}
	if len(nearest) == 0 || slices.ContainsFunc(nearest, differs) {
		return referent{}
	}
	return nearest[0]
}

// isOfAnotherCluster reports whether the folder where a file's path leaves that of a target has its own copy of that
// target or of one above it, as clusters/production has beside clusters/test.
func (f *finder) isOfAnotherCluster(t *Target, r referent) bool {
	path := r.root.At.Text.Path
	shared := sharedSteps(path, t.root().At.Text.Path)
	return sharedSteps(path, path) > shared && slices.ContainsFunc(f.inFiles(), func(other referent) bool {
		for above := t; above != nil; above = above.parent {
			if other.Kind == above.Object.Kind && other.Name == above.Object.Name {
				return sharedSteps(other.root.At.Text.Path, path) > shared
			}
		}
		return false
	})
}

func sharedSteps(a, b string) (count int) {
	stepsA := strings.Split(filepath.Dir(a), string(filepath.Separator))
	stepsB := strings.Split(filepath.Dir(b), string(filepath.Separator))
	for count < min(len(stepsA), len(stepsB)) && stepsA[count] == stepsB[count] {
		count++
	}
	return count
}

// dataOf reads the ConfigMap or Secret of a reference. What is missing or encrypted goes into the target's Lacks.
func (f *finder) dataOf(t *Target, reference *origin.Value) (data origin.Map, isWhole bool) {
	kind := reference.Get("kind").String()
	name := reference.Get("name").String()
	found := f.lookUp(t, kind, name, "")
	if kind == "Secret" && found.owner != nil && found.root.At.Text.Path == "" {
		found = withData(found)
	}
	data = origin.Map{}
	isWhole = found.root != nil
	for _, field := range []string{"data", "stringData"} {
		for key, value := range found.root.Get(field).Map() {
			text := value.String()
			if strings.HasPrefix(text, "ENC[") {
				isWhole = false
				continue
			}
			if decoded, err := base64.StdEncoding.DecodeString(text); kind == "Secret" && field == "data" && err == nil {
				text = string(decoded)
			}
			data[key] = value
			if kind == "Secret" { // no origin leads into it, so no excerpt shows it
				data[key] = origin.New(text, origin.Spot{Text: &origin.Text{Name: lacking(kind, name)}})
				t.fromSecret = true
			}
		}
	}
	if !isWhole {
		t.Lacks = append(t.Lacks, lacking(kind, name))
	}
	return data, isWhole
}

// withData renders a Secret's target once more, since Secrets are else cut down to their names.
func withData(secret referent) referent {
	again := Target{
		Target: secret.owner.Target, Object: secret.owner.Object, At: secret.owner.At, Namespace: secret.owner.Namespace,
		parent: secret.owner.parent, declaration: secret.owner.declaration, withSecrets: true,
	}
	if secret.owner.withSecrets || secret.owner.deploy(&again) != nil {
		return referent{}
	}
	for _, r := range referentsIn(again.Outputs, nil) {
		if r.Object == secret.Object {
			return r
		}
	}
	return referent{}
}
