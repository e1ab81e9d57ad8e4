package document

import (
	"path"
	"slices"
	"strings"
)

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
