package manifest

import (
	"path"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/paste"
)

// A folder holds much that is never applied as it stands: other programs' settings, patches and tests.

const apiVersionForm = `([a-z0-9.-]+/)?v\d+((alpha|beta)\d+)?`

var (
	validAPIVersion = lazy.Regexp(`^` + apiVersionForm + `$`)
	apiVersionKey   = lazy.Regexp(`(?m)(^|[\s{,"])apiVersion"?\s*:[\s\x{a0}]*["']?` + apiVersionForm + `\b`)
	kindKey         = lazy.Regexp(`(?m)(?:^|[\s{,"])kind"?\s*:[\s\x{a0}]*["']?([A-Z]\w+)`)
)

// looksLikeKubernetes judges text that does not parse. Many other formats have a key named kind or apiVersion.
func looksLikeKubernetes(text []byte) bool {
	named := kindKey().FindAllSubmatch(text, -1)
	isModelled := func(match [][]byte) bool { return kinds[string(match[1])].Current != "" }
	return slices.ContainsFunc(named, isModelled) || apiVersionKey().Match(text) && (len(named) > 0 || strings.Contains(string(text), "metadata"))
}

// mayBeSkipped judges a document that does not parse. Only a folder, or pasted text, is expected to hold other things.
func mayBeSkipped(doc document.Document) bool {
	if doc.File().Pasted != nil {
		return !paste.ShowsKubernetes(doc.Text()) && doc.PastedOutput() == nil
	}
	return doc.File().Found && !looksLikeKubernetes(doc.Text()) && !doc.StartsAsDump()
}

// LooksLikeKubernetes is the same for a whole file.
func LooksLikeKubernetes(file *document.File) bool { return looksLikeKubernetes(file.Text()) }

// isPatch reports whether an object in a folder lacks so much that it can only be meant to change another.
func isPatch(typed any, file string) bool {
	switch o := typed.(type) {
	case *Workload:
		if o.UID != "" || o.Argo != nil && o.Argo.WorkloadRef.Written || o.IsPlaceholder(o.Template.At.Child("containers").Path) {
			return false
		}
		hasImage := slices.ContainsFunc(o.Template.Containers, func(c *Container) bool { return c.Image.Written })
		isMistyped := slices.ContainsFunc(o.Problems, func(p Problem) bool {
			return p.Verdict == Unknown && !strings.HasPrefix(p.At.Key(), "$") || strings.HasSuffix(p.At.Path, "containers") && p.At.Written
		})
		lacksIdentity := o.Rolls() && !o.Selector.Written && !o.Template.Labels.Written
		return lacksIdentity && (hasImage || !isMistyped) || !hasImage && !isMistyped
	case *Autoscaler:
		return !o.Target.Written
	case *Budget:
		return !o.Selector.Written && strings.Contains(path.Clean(file), "patch")
	}
	return false
}

// isHelmTest reports whether only `helm test` creates the object.
func isHelmTest(o *Object) bool {
	hooks := o.Annotations.Get("helm.sh/hook").Value
	for hook := range strings.SplitSeq(hooks, ",") {
		if !strings.HasPrefix(strings.TrimSpace(hook), "test") {
			return false
		}
	}
	return o.UID == ""
}
