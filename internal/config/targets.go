package config

import (
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rollcast/rollcast/internal/document"
)

// Target is a chart, a kustomization or some files, declared in place of what would be discovered there.
type Target struct {
	At         document.Place
	Name, Path string
	// Set holds KEY=VALUE, as helm's --set takes it.
	Values, Set, APIVersions []string
	Release, Namespace       string
}

// CheckGlob says what is wrong with a glob of paths, if anything.
func CheckGlob(glob string) (problem, remedy string) {
	if glob == "" || !doublestar.ValidatePattern(glob) {
		return fmt.Sprintf("%q is not a valid glob", glob), "use *, ** and ?, and close each [ and {"
	}
	return "", ""
}

func (r *reader) exclude(item document.Value) string {
	glob := r.text(mapping{"exclude": item}, "exclude")
	if problem, remedy := CheckGlob(glob.Value); problem != "" && glob.File != nil {
		r.fail(item.Place(), problem, remedy)
	}
	return glob.Value
}

func (r *reader) target(item document.Value) Target {
	known := len(r.mistakes)
	fields := r.mapping(item, "name", "path", "values", "set", "release", "namespace", "apiVersions")
	target := Target{
		At: item.Place(), Name: r.text(fields, "name").Value, Path: r.text(fields, "path").Value,
		Values: r.texts(fields, "values"), Set: r.assignments(fields), APIVersions: r.texts(fields, "apiVersions"),
		Release: r.text(fields, "release").Value, Namespace: r.text(fields, "namespace").Value,
	}
	if target.Path == "" && len(r.mistakes) == known {
		r.fail(item.Place(), "the target has no path", "add path: and the folder of its chart, kustomization or files")
	}
	return target
}

// texts takes a list, or a single value for a list of one.
func (r *reader) texts(fields mapping, key string) (texts []string) {
	items, isList := fields[key].Items()
	if !isList {
		items = []document.Value{fields[key]}
	}
	for _, item := range items {
		texts = append(texts, r.text(mapping{key: item}, key).Value)
	}
	return texts
}

// assignments takes a mapping, or a list of KEY=VALUE.
func (r *reader) assignments(fields mapping) (all []string) {
	entries, isMapping := fields["set"].Entries()
	for _, entry := range entries {
		value := r.text(mapping{entry.Key.Value: entry.Value}, entry.Key.Value).Value
		all = append(all, entry.Key.Value+"="+strings.ReplaceAll(value, ",", `\,`))
	}
	if isMapping {
		return all
	}
	all = r.texts(fields, "set")
	for _, assignment := range all {
		if assignment != "" && !strings.Contains(assignment, "=") {
			r.fail(fields["set"].Place(), fmt.Sprintf("%q is not KEY=VALUE", assignment), "write it like replicaCount=3")
		}
	}
	return all
}
