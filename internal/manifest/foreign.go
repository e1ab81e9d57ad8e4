package manifest

import (
	"path"
	"slices"
	"strings"
)

// A folder holds much that is never applied as it stands: other programs' settings, patches and tests.

const apiVersionForm = `([a-z0-9.-]+/)?v\d+((alpha|beta)\d+)?`

var (
	validAPIVersion = lazyPattern(`^` + apiVersionForm + `$`)
	apiVersionKey   = lazyPattern(`(?m)(^|[\s{,"])apiVersion"?\s*:[\s\x{a0}]*["']?` + apiVersionForm + `\b`)
	kindKey         = lazyPattern(`(?m)(?:^|[\s{,"])kind"?\s*:[\s\x{a0}]*["']?([A-Z]\w+)`)
)

// looksLikeKubernetes judges text that does not parse. Many other formats have a key named kind or apiVersion.
func looksLikeKubernetes(text []byte) bool {
	named := kindKey().FindAllSubmatch(text, -1)
	isModelled := func(match [][]byte) bool { return kinds[string(match[1])].current != "" }
	return slices.ContainsFunc(named, isModelled) || apiVersionKey().Match(text) && (len(named) > 0 || strings.Contains(string(text), "metadata"))
}

// LooksLikeKubernetes is the same for a whole file.
func (f *File) LooksLikeKubernetes() bool { return looksLikeKubernetes(f.text) }

// isPatch reports whether an object in a folder lacks so much that it can only be meant to change another.
func isPatch(typed any, file string) bool {
	switch o := typed.(type) {
	case *Workload:
		if o.UID != "" || o.IsPlaceholder(o.Template.At.Child("containers").Path) {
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

// templateEndings follow .yaml in the name of a file that a pipeline fills in.
var templateEndings = []string{".j2", ".jinja", ".jinja2", ".tpl", ".tmpl", ".template", ".gotmpl", ".erb", ".envsubst"}

// deployFolders are hidden only to keep a source tree tidy.
var deployFolders = []string{".k8s", ".kubernetes", ".helm", ".chart", ".charts", ".kustomize", ".deploy", ".manifests", ".argocd"}

// InFolder reports whether an entry of a folder is worth reading or entering.
func InFolder(name string, isFolder bool) bool {
	if strings.HasPrefix(name, ".") && !slices.Contains(deployFolders, name) || name == "node_modules" {
		return false
	}
	name = strings.ToLower(name)
	if slices.Contains(templateEndings, path.Ext(name)) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return isFolder || slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name))
}
