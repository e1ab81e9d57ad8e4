package targets

import (
	"path"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/origin"
)

// inSource finds a path of the source that a Flux object refers to. Its top is empty for a generated artifact.
func (f *finder) inSource(t *Target, reference *origin.Value, within string) (top, found string, err error) {
	isGenerated := reference.Get("kind").String() == "ExternalArtifact"
	if isGenerated {
		reference, within, err = f.copiedFrom(t, reference, within)
		if err != nil {
			return "", "", err
		}
	}
	address := f.addressOf(t, reference)
	top, found = f.local(t, address, within)
	if !f.tree.IsFolder(found) {
		return "", "", notHere(address, within)
	}
	if isGenerated {
		top = ""
	}
	return top, found, nil
}

// addressOf is empty for the source that Flux was bootstrapped from, which is this repository.
func (f *finder) addressOf(t *Target, reference *origin.Value) string {
	kind := reference.Get("kind").String()
	name := reference.Get("name").String()
	if name == "flux-system" {
		return ""
	}
	if address := f.lookUp(t, kind, name, reference.Get("namespace").String()).root.Get("spec", "url"); address != nil {
		return address.String()
	}
	return kind + " " + name
}

// copiedFrom follows a path of an artifact back through its ArtifactGenerator, where that copies one whole folder there.
func (f *finder) copiedFrom(t *Target, reference *origin.Value, within string) (source *origin.Value, original string, err error) {
	name := reference.Get("name").String()
	generator := f.lookUp(t, "ExternalArtifact", name, reference.Get("namespace").String()).root.Get("spec")
	named := func(key, name string) func(*origin.Value) bool {
		return func(v *origin.Value) bool { return v.Get(key).String() == name }
	}
	within = path.Clean("/"+within) + "/"
	var copies origin.List
	if i := slices.IndexFunc(generator.Get("artifacts").List(), named("name", name)); i >= 0 {
		copies = slices.Clone(generator.Get("artifacts").List()[i].Get("copy").List())
	}
	destination := func(step *origin.Value) string {
		return strings.TrimSuffix(path.Clean("/"+strings.TrimPrefix(step.Get("to").String(), "@artifact")), "/") + "/"
	}
	within = strings.Replace(within, "//", "/", 1)
	copies = slices.DeleteFunc(copies, func(step *origin.Value) bool {
		return !strings.HasPrefix(within, destination(step)) && !strings.HasPrefix(destination(step), within)
	})
	if len(copies) == 1 {
		alias, glob, _ := strings.Cut(strings.TrimPrefix(copies[0].Get("from").String(), "@"), "/")
		folder, isWhole := strings.CutSuffix(glob, "**")
		below, isBelow := strings.CutPrefix(within, destination(copies[0]))
		if i := slices.IndexFunc(generator.Get("sources").List(), named("alias", alias)); i >= 0 && isWhole && isBelow {
			return generator.Get("sources").List()[i], path.Join(folder, below), nil
		}
	}
	return nil, "", Unfollowed{Reason: "its source, ExternalArtifact " + name + ", is not one folder of this repository", Remedy: "pipe in what is deployed"}
}
