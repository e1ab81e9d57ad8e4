package targets

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"sigs.k8s.io/yaml"

	"github.com/rollcast/rollcast/internal/helm"
	"github.com/rollcast/rollcast/internal/origin"
)

// applicationSet is one that is being expanded.
type applicationSet struct {
	finder *finder
	parent *Target
	// isGo is set for Go templates, whose parameters are a tree. Otherwise they are strings with dots in their names.
	isGo    bool
	options []string
}

// generateApplications gives those of the generators that can be followed, and the reason for the first that cannot.
func (f *finder) generateApplications(parent *Target, root *origin.Value) (applications []*origin.Value, firstErr error) {
	spec := root.Get("spec")
	s := applicationSet{finder: f, parent: parent, isGo: spec.Get("goTemplate").IsTrue(), options: spec.Get("goTemplateOptions").Strings()}
	for _, generator := range spec.Get("generators").List() {
		rows, err := s.generate(generator)
		firstErr = cmp.Or(firstErr, err)
		pattern := spec.Get("template")
		for _, settings := range generator.Map() {
			pattern = helm.Overlay(pattern, withoutEmpty(settings.Get("template")))
		}
		for _, row := range rows {
			application, err := s.application(pattern, spec.Get("templatePatch"), row)
			firstErr = cmp.Or(firstErr, err)
			if err == nil {
				application = application.With([]string{"kind"}, root.Get("kind").Holding("Application"))
				applications = append(applications, application.With([]string{"metadata", "namespace"}, root.Get("metadata", "namespace")))
			}
		}
	}
	return applications, firstErr
}

// withoutEmpty drops what a generator's template writes only because the schema requires it.
func withoutEmpty(v *origin.Value) *origin.Value {
	for key, child := range v.Map() {
		if child.IsScalar() && child.String() == "" {
			child = nil
		}
		v = v.With([]string{key}, withoutEmpty(child))
	}
	return v
}

func (s applicationSet) application(pattern, patch, row *origin.Value) (*origin.Value, error) {
	application, err := s.fill(pattern, row)
	if err != nil || patch.String() == "" {
		return application, err
	}
	patch, err = s.fill(patch, row)
	if err != nil {
		return nil, err
	}
	changes, err := patch.Rope().Text("templatePatch").Root()
	return origin.Merge(application, changes), err
}

// fill puts a row's parameters into every string of a value.
func (s applicationSet) fill(v, row *origin.Value) (_ *origin.Value, firstErr error) {
	filled := v.Transformed(func(scalar *origin.Value) *origin.Value {
		if !strings.Contains(scalar.String(), "{{") {
			return scalar
		}
		rope, err := s.expand(scalar, row)
		firstErr = cmp.Or(firstErr, err)
		value := rope.Value()
		value.Key = scalar.Key
		if !value.At.Known() {
			value.At = scalar.At
			value.At.Computed = true
		}
		return value
	})
	return filled, firstErr
}

func (s applicationSet) expand(scalar, row *origin.Value) (origin.Rope, error) {
	if !s.isGo {
		return replaceTags(scalar.Rope(), row), nil
	}
	var text strings.Builder
	parsed := template.New("").Funcs(argoFunctions())
	for _, option := range s.options {
		if option == "missingkey=zero" || option == "missingkey=error" { // the others are the default, or make Option panic
			parsed.Option(option)
		}
	}
	parsed, err := parsed.Parse(scalar.String())
	if err == nil {
		err = parsed.Execute(&text, row.Plain())
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", scalar.At.Source(), err)
	}
	if traced := helm.Expand(scalar.Rope(), row); traced.String() == text.String() {
		return traced.Trimmed(), nil
	}
	return origin.Made(text.String(), origin.Spot{}), nil
}

// replaceTags leaves a tag that names no parameter as it is.
func replaceTags(source origin.Rope, row *origin.Value) (filled origin.Rope) {
	text := source.String()
	done := 0
	for at := 0; ; {
		_, afterOpening, _ := strings.Cut(text[at:], "{{")
		tag, rest, isClosed := strings.Cut(afterOpening, "}}")
		if !isClosed {
			return append(filled, source.Slice(done, len(text))...).Trimmed()
		}
		at = len(text) - len(rest)
		if value := row.Map()[strings.TrimSpace(tag)]; value != nil {
			filled = append(append(filled, source.Slice(done, at-len("{{"+tag+"}}"))...), value.Rope()...)
			done = at
		}
	}
}

// argoFunctions are Sprig's, but for those that read the machine, and Argo CD's own.
var argoFunctions = sync.OnceValue(func() template.FuncMap {
	functions := sprig.TxtFuncMap()
	for _, name := range []string{"env", "expandenv", "getHostByName"} {
		delete(functions, name)
	}
	functions["normalize"] = normalized
	functions["slugify"] = func(args ...any) string { return normalized(fmt.Sprint(args[len(args)-1])) }
	functions["toYaml"] = func(v any) (string, error) {
		text, err := yaml.Marshal(v)
		return strings.TrimSuffix(string(text), "\n"), err
	}
	functions["fromYaml"] = func(text string) (v any, err error) {
		err = yaml.Unmarshal([]byte(text), &v)
		return v, err
	}
	functions["fromYamlArray"] = functions["fromYaml"]
	return functions
})

// normalized makes a name that Kubernetes takes.
func normalized(name string) string {
	const longest = 253
	name = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '.' {
			return r
		}
		return '-'
	}, strings.ToLower(name))
	return strings.Trim(name[:min(len(name), longest)], "-.")
}
