package helm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/render"
)

// Release is a chart with what it is installed with.
type Release struct {
	Chart           *Chart
	Name, Namespace string
	// Values are merged in their order, and then Parameters are set.
	Values     []Layer
	Parameters []Parameter
	Version    manifest.Version
	// APIVersions are those beside Kubernetes' own.
	APIVersions []string
	// SkipSchema leaves values.schema.json out.
	SkipSchema bool
	// Declared is the mapping under which values would be written if there are none yet, and Under the keys to them.
	Declared *origin.Value
	Under    []string
	// These are as in a render.Job.
	FromSecret, WithSecrets bool
}

// Layer is values from one place: a Text, or a Value that is written inline.
type Layer struct {
	Text  *origin.Text
	Value *origin.Value
}

func (l Layer) root() *origin.Value {
	if l.Text == nil {
		return l.Value
	}
	root, _ := l.Text.Root() // helm has complained if it is broken
	return root
}

// Parameter is one --set, --set-string or --set-file.
type Parameter struct {
	Key      string
	Value    *origin.Value
	IsString bool
	File     *origin.Text
}

// Render runs `helm template`. The text is given its name by the caller.
func (r Release) Render(ctx context.Context, renderer *render.Renderer) (*origin.Text, error) {
	r.Name = cmp.Or(r.Name, "release-name")
	r.Namespace = cmp.Or(r.Namespace, "default")
	// Without a cluster, helm knows no group/version/kind, and charts that ask for one fall back to an API that is long gone.
	served, _ := r.Version.APIVersions()
	r.APIVersions = slices.Concat(served, r.APIVersions)
	args := []string{"template", "$0", "--name-template=" + r.Name, "--namespace=" + r.Namespace, "--kube-version=" + r.kubeVersion()}
	for _, version := range r.APIVersions {
		args = append(args, "--api-versions="+version)
	}
	files := map[string][]byte{}
	add := func(data []byte) string {
		name := fmt.Sprintf("values-%d.yaml", len(files)+1)
		files[name] = data
		return "$1/" + name
	}
	var names []string // of each copy and its original, for helm's complaints
	for _, layer := range r.Values {
		data, err := layer.data()
		if err != nil {
			return nil, err
		}
		copied := add(data)
		args = append(args, "--values="+copied)
		if layer.Text != nil {
			names = append(names, strings.TrimPrefix(copied, "$1"), layer.Text.Name)
		}
	}
	for _, p := range r.Parameters {
		switch {
		case p.File != nil:
			args = append(args, "--set-file="+p.Key+"="+add(p.File.Data))
		case p.IsString:
			args = append(args, "--set-string="+p.Key+"="+p.Value.String())
		default:
			args = append(args, "--set="+p.Key+"="+p.Value.String())
		}
	}
	output, err := renderer.Render(ctx, render.Job{
		Tool: render.Helm, Args: args, Inputs: []render.Files{r.stagedChart(), render.NewFiles(files)},
		FromSecret: r.FromSecret, WithSecrets: r.WithSecrets,
	})
	if failure, failed := errors.AsType[*render.Failure](err); failed {
		return nil, &render.Failure{Program: failure.Program, Said: strings.NewReplacer(names...).Replace(failure.Said)}
	}
	if err != nil {
		return nil, err
	}
	text := &origin.Text{Data: output}
	t := &tracer{release: r, output: text, scopes: sync.OnceValue(r.scopes)}
	text.Trace = t.trace
	text.Values = r.ownValues()
	text.Values.Unset = t.unset
	text.Values.PathOf = t.pathOf
	return text, nil
}

// Placeholders lists the values that a pipeline has yet to fill in. Those in braces are for the chart's own tpl.
func (r Release) Placeholders() (all []string) {
	for _, layer := range append(slices.Clone(r.Values), Layer{Text: r.Chart.files["values.yaml"]}) {
		layer.root().Transformed(func(scalar *origin.Value) *origin.Value {
			if text := scalar.String(); wholeVariable().MatchString(text) && !scalar.At.Text.IsForeign() {
				all = append(all, text)
			}
			return scalar
		})
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (l Layer) data() ([]byte, error) {
	if l.Text == nil {
		return json.Marshal(l.Value.Plain())
	}
	// Helm would name the copy, and not the line in the user's file.
	if _, err := l.Text.Root(); err != nil && l.Text.Path != "" {
		return nil, err
	}
	return l.Text.Data, nil
}

func (r Release) kubeVersion() string {
	return fmt.Sprintf("v1.%d.%d", r.Version.Minor, r.Version.Patch)
}

// ownValues finds the last layer that a person wrote.
func (r Release) ownValues() *origin.Values {
	for _, layer := range slices.Backward(r.Values) {
		if root := layer.root(); root.Map() != nil && root.At.Text != nil && !root.At.Text.Foreign {
			return &origin.Values{Own: root}
		}
	}
	if r.Declared != nil {
		return &origin.Values{Own: r.Declared, Under: r.Under}
	}
	if defaults := r.Chart.root("values.yaml"); defaults.Map() != nil && !defaults.At.Text.Foreign {
		return &origin.Values{Own: defaults}
	}
	return &origin.Values{}
}

var (
	asksForAPI    = lazy.Regexp(`APIVersions\.Has +"([\w.]+/\w+)"`)
	wholeVariable = lazy.Regexp(`^\$\{\w+\}$`)
	remoteSchema  = lazy.Regexp(`"\$(ref|id|dynamicRef)"\s*:\s*"[^#"]*:`)
)

// stagedChart is the chart as helm gets it.
func (r Release) stagedChart() render.Files {
	staged, _ := r.Chart.staged.Get(fmt.Sprint(r.Version, r.SkipSchema), func() (render.Files, error) {
		content := map[string][]byte{}
		r.stage(r.Chart, "", content)
		return render.NewFiles(content), nil
	})
	return staged
}

func (r Release) stage(c *Chart, folder string, content map[string][]byte) {
	for name, text := range c.files {
		switch {
		case name == "values.schema.json" && (r.SkipSchema || remoteSchema().Match(text.Data)):
			// Helm would fetch what it refers to. A schema only refuses values, and changes no output.
		case isTemplate(name) && bytes.Contains(text.Data, []byte("APIVersions")):
			content[path.Join(folder, name)] = r.withoutRemovedAPIs(text.Data)
		default:
			content[path.Join(folder, name)] = text.Data
		}
	}
	for i, subchart := range c.subcharts {
		r.stage(subchart, path.Join(folder, "charts", fmt.Sprint("subchart-", i)), content)
	}
}

// withoutRemovedAPIs makes a template's question about a removed API get the cluster's answer. Without a
// cluster, helm says yes to every version that its client library has ever had, and no flag takes one away.
func (r Release) withoutRemovedAPIs(template []byte) []byte {
	_, removed := r.Version.APIVersions()
	return asksForAPI().ReplaceAllFunc(template, func(question []byte) []byte {
		if !slices.Contains(removed, string(asksForAPI().FindSubmatch(question)[1])) {
			return question
		}
		return bytes.Replace(question, []byte("/v"), []byte("/x"), 1)
	})
}
