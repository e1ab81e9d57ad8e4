package targets

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/fluxcd/pkg/envsubst"

	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/origin"
)

// substitution fills in the variables of a Kustomization's postBuild.
type substitution struct {
	variables origin.Map
	// keepsUnset is set when a source of variables cannot be read. One that is not set may then be in there.
	keepsUnset bool
	before     *origin.Text
	after      *origin.Text
}

// substitute keeps each line where it is, so that origins carry over.
func (f *finder) substitute(t *Target, text *origin.Text, postBuild *origin.Value) *origin.Text {
	s := substitution{variables: origin.Map{}, before: text}
	for _, reference := range postBuild.Get("substituteFrom").List() {
		data, isWhole := f.dataOf(t, reference)
		maps.Copy(s.variables, data)
		s.keepsUnset = s.keepsUnset || !isWhole
	}
	maps.Copy(s.variables, postBuild.Get("substitute").Map())
	if len(s.variables) == 0 && !s.keepsUnset { // Flux then leaves even the defaults alone
		return text
	}
	lines := bytes.SplitAfter(text.File().Text(), []byte("\n"))
	for _, doc := range text.Documents() {
		if !bytes.Contains(doc.Text(), []byte("$")) || optsOut(doc) {
			continue
		}
		for i := doc.Line() - 1; i < doc.LastLine(); i++ {
			lines[i] = s.fill(lines[i])
		}
	}
	s.after = &origin.Text{Data: bytes.Join(lines, nil)}
	s.after.Trace = s.trace
	return s.after
}

func optsOut(doc *origin.Document) bool {
	const key = "kustomize.toolkit.fluxcd.io/substitute"
	if !bytes.Contains(doc.Text(), []byte(key)) {
		return false
	}
	meta := doc.Root().Get("metadata")
	return meta.Get("labels", key).String() == "disabled" || meta.Get("annotations", key).String() == "disabled"
}

// variable matches one without a default, and wholeVariable a scalar that is one variable and nothing else.
var (
	variable      = lazy.Regexp(`\$+\{(\w+)\}`)
	wholeVariable = lazy.Regexp(`^\$\{(\w+)(:?[-=].*)?\}$`)
)

// fill leaves a line that it cannot read as it is, such as part of a script.
func (s substitution) fill(line []byte) []byte {
	if !bytes.Contains(line, []byte("$")) {
		return line
	}
	text := variable().ReplaceAllStringFunc(string(line), func(written string) string {
		if s.keepsUnset && !strings.HasPrefix(written, "$$") && s.variables[strings.Trim(written, "${}")] == nil {
			return "$" + written // which escapes it
		}
		return written
	})
	filled, err := envsubst.Eval(text, func(name string) (string, bool) {
		return strings.ReplaceAll(s.variables[name].String(), "\n", ""), true
	})
	if err != nil {
		return line
	}
	return []byte(filled)
}

func (s substitution) trace(at origin.Spot) origin.Spot {
	same := at
	same.Text = s.before
	if bytes.Equal(s.before.File().Line(at.Line), s.after.File().Line(at.Line)) {
		return same
	}
	_, found := at.Find()
	// A variable may hold a whole list or mapping, which then has no steps before.
	old := s.before.DocumentAt(at.Line).Root()
	steps := found.Steps
	for ; len(steps) > 0 && old.Get(steps[0]) != nil; steps = steps[1:] {
		old = old.Get(steps[0])
	}
	switch match := wholeVariable().FindStringSubmatch(old.String()); {
	case found.Value == nil || old == nil:
		return origin.Spot{}
	case found.IsKey && len(steps) == 0:
		return old.Key
	case match != nil && s.variables[match[1]].String() != "":
		return cmp.Or(s.variables[match[1]].At, old.At)
	case old.At.Line != at.Line: // within a block of text
		same.Computed = true
		return same
	}
	from := old.At
	from.Computed = true
	return from
}

func lacking(kind, name string) string { return fmt.Sprintf("%s %q", kind, name) }
