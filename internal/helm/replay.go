package helm

import (
	"maps"
	"path"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/rollcast/rollcast/internal/origin"
)

// parsedTemplate is a file, or a string given to tpl, with the templates that it names.
type parsedTemplate struct {
	source origin.Rope
	main   *parse.Tree
	named  map[string]*parse.Tree
}

// definition is a named template.
type definition struct {
	*parse.Tree
	source origin.Rope
}

func parseTemplate(source origin.Rope) (*parsedTemplate, error) {
	p := &parsedTemplate{source: source, main: parse.New(""), named: map[string]*parse.Tree{}}
	p.main.Mode = parse.SkipFuncCheck
	_, err := p.main.Parse(source.String(), "", "", p.named)
	return p, err
}

func isTemplate(name string) bool { return strings.HasPrefix(name, "templates/") }

func (c *Chart) template(name string) (*parsedTemplate, error) {
	return c.parsed.Get(name, func() (*parsedTemplate, error) { return parseTemplate(c.files[name].Rope()) })
}

// replayOf runs the template that helm has named above a document. It returns nil if there is none of that name.
func (r Release) replayOf(source string, scopes []scope) *replay {
	e := newEvaluator()
	var own *scope
	for i, s := range scopes {
		if strings.HasPrefix(source, s.folder+"/templates/") {
			own = &scopes[i]
		}
		for _, name := range slices.Backward(slices.Sorted(maps.Keys(s.chart.files))) {
			if !isTemplate(name) {
				continue
			}
			if p, err := s.chart.template(name); err == nil {
				e.define(p)
				e.definitions[path.Join(s.folder, name)] = definition{Tree: p.main, source: p.source}
			}
		}
	}
	if own == nil || own.chart.files[strings.TrimPrefix(source, own.folder+"/")] == nil {
		return nil
	}
	top := r.topObject(*own, source)
	e.paths[top.Get("Values")] = append([]string{}, own.under...)
	s := &replay{template: own.chart.files[strings.TrimPrefix(source, own.folder+"/")], rope: e.run(source, top)}
	s.skipped = e.skipped
	s.cutIntoDocuments()
	return s
}

// topObject is the dot that a template starts with. What only helm or a cluster knows is unknown.
func (r Release) topObject(s scope, source string) *origin.Value {
	top := origin.New(map[string]any{
		"Release": map[string]any{
			"Name": r.Name, "Namespace": r.Namespace, "Service": "Helm", "Revision": 1, "IsInstall": true, "IsUpgrade": false,
		},
		"Template": map[string]any{"Name": source, "BasePath": s.folder + "/templates"},
		"Capabilities": map[string]any{
			"KubeVersion": map[string]any{
				"Version": r.kubeVersion(), "GitVersion": r.kubeVersion(), "Major": "1", "Minor": strings.Split(r.kubeVersion(), ".")[1],
			},
			"APIVersions": map[string]any{"Has": method(r.hasAPI)}, "HelmVersion": unknown{},
		},
		"Files":     map[string]any{"Get": method(s.chart.fileText), "Glob": unknown{}, "Lines": unknown{}, "GetBytes": unknown{}},
		"Subcharts": unknown{},
	}, origin.Spot{})
	chart := origin.Map{}
	for key, value := range s.chart.meta.Map() {
		if key != "" {
			chart[strings.ToUpper(key[:1])+key[1:]] = origin.New(value.Plain(), origin.Spot{})
		}
	}
	chart["Name"] = &origin.Value{Data: path.Base(s.folder)}
	top.Map()["Chart"] = &origin.Value{Data: chart}
	top.Map()["Values"] = deepCopy(s.values) // a template can change them
	return top
}

func (r Release) hasAPI(args origin.List) *origin.Value {
	asked := last(args).String()
	_, removed := r.Version.APIVersions()
	group, _, _ := strings.Cut(asked, "/")
	isServed := slices.ContainsFunc(r.APIVersions, func(served string) bool { return served == asked })
	isBuiltIn := !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io")
	switch {
	case isServed || !isBuiltIn || slices.Contains(removed, asked) || strings.Count(asked, "/") > 1:
		return &origin.Value{Data: isServed}
	case slices.ContainsFunc(r.APIVersions, func(served string) bool { return strings.HasPrefix(served, asked+"/") }):
		return &origin.Value{Data: true}
	}
	return &origin.Value{Data: unknown{}}
}

func (c *Chart) fileText(args origin.List) *origin.Value {
	if file := c.files[last(args).String()]; file != nil {
		return file.Rope().Value()
	}
	return &origin.Value{Data: ""}
}

// Expand runs a Go template on some values, so that its output knows where each part came from. It is for
// origins alone: a part that cannot be worked out is wrong.
func Expand(source origin.Rope, dot *origin.Value) origin.Rope {
	return newEvaluator().expand(source, deepCopy(dot))
}
