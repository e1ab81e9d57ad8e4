package manifest

import (
	"path"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
)

// podKind finds the objects of a template that run pods, with a name if one follows.
var podKind = lazy.Regexp(`(?m)^kind: *["']?(` + workloadKindPattern() + `|Rollout|HelmRelease|Application)\b.*` +
	`(?:\nmetadata:.*(?:\n[ {#].*)*?\n {1,4}name: *(.*))?`)

func workloadKindPattern() string {
	var names []string
	for _, kind := range WorkloadKinds() {
		names = append(names, kind.Name)
	}
	return strings.Join(names, "|")
}

// asTemplate is what a file with logic that was met in a folder counts as: the workloads that it shows, none of them
// analysed. Its other documents go too, as a condition can span them.
func asTemplate(file *document.File, read []contents) []contents {
	if !slices.ContainsFunc(read, func(c contents) bool { return c.template }) {
		return read
	}
	if !looksLikeKubernetes(file.Text()) {
		return []contents{{foreign: true}}
	}
	var out contents
	add := func(kind, name string, line int) {
		at := document.Place{File: file, Line: int32(line), Column: 1}
		out.objects = append(out.objects, &Other{
			Object: Object{Kind: kind, Name: name, At: at}, RunsPods: true,
			Why: "its file is a template with logic", Remedy: "render it as your pipeline does, and pipe that in",
		})
	}
	for _, match := range podKind().FindAllSubmatchIndex(file.Text(), -1) {
		name := path.Base(file.Name)
		if match[4] >= 0 {
			name = strings.Trim(string(file.Text()[match[4]:match[5]]), `"' `)
		}
		add(string(file.Text()[match[2]:match[3]]), name, document.LineAt(file.Text(), match[0]))
	}
	if len(out.objects) == 0 {
		add("File", path.Base(file.Name), 1)
	}
	return []contents{out}
}
