// Package repository forecasts each target apart, through the library, and gathers the answers into one result
// whose positions are those of the files that a person would edit.
package repository

import (
	"context"
	"errors"
	"slices"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/parallel"
	"github.com/rollcast/rollcast/internal/render"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/internal/targets"
	"github.com/rollcast/rollcast/result"
)

// Repository is what some paths deploy, rendered.
type Repository struct {
	// Options go to every forecast. They may change between two, as when a cluster is read again.
	Options rollcast.Options

	tree     *source.Tree
	renderer *render.Renderer
	search   targets.Options
	found    *targets.Found
	units    []*unit
	// owners has the unit of each rendered text, by its name.
	owners map[string]*unit
	// asRead has the files that an edit was made for, as they were.
	asRead []rollcast.File
}

// unit is what the library gets at once: one target, or all the plain files, whose folders it keeps apart itself.
type unit struct {
	// target is nil for plain files.
	target *targets.Target
	// folder is set if it has only some of those.
	folder string
	files  []rollcast.File
	// texts has a target's files by their names.
	texts map[string]*origin.Text
}

// key stays the same while files are edited.
func (u *unit) key() result.Target {
	if u.target == nil {
		return result.Target{Name: u.folder}
	}
	return result.Target{Name: u.target.Name, Kind: u.target.Kind}
}

// Open finds and renders the targets.
func Open(ctx context.Context, tree *source.Tree, renderer *render.Renderer, search targets.Options, options rollcast.Options) (*Repository, error) {
	found, err := targets.Find(ctx, tree, renderer, search)
	if err != nil {
		return nil, err
	}
	r := &Repository{Options: options, tree: tree, renderer: renderer, search: search, found: found, owners: map[string]*unit{}}
	r.divide()
	return r, nil
}

func (r *Repository) divide() {
	for _, t := range r.found.Targets {
		u := &unit{target: t, texts: map[string]*origin.Text{}}
		for _, text := range t.Outputs {
			u.texts[text.Name] = text
			if text.Trace != nil {
				r.owners[text.Name] = u
			}
			u.files = append(u.files, rollcast.File{Name: text.Name, Data: text.Data, InFolder: text.Trace == nil, Target: t.Target, Namespace: t.Namespace})
		}
		if len(u.files) > 0 {
			r.units = append(r.units, u)
		}
	}
	// Files that are named beside one target are meant to go with it. Beside several, only Nodes and the like can be.
	plain := &unit{}
	goTogether := len(r.units) == 1 && !slices.ContainsFunc(r.found.Plain, func(file targets.PlainFile) bool { return file.InFolder })
	for _, file := range r.found.Plain {
		if len(r.units) == 0 || file.InFolder || !goTogether && !isSurroundings(file.File) {
			plain.files = append(plain.files, file.File)
			continue
		}
		for _, u := range r.units {
			u.files = append(u.files, file.File)
			u.texts[file.Name] = &origin.Text{Name: file.Name, Data: file.Data, Path: file.Path}
		}
	}
	if len(plain.files) > 0 || len(r.units) == 0 {
		r.units = slices.Insert(r.units, 0, plain)
	}
}

func setOf(files ...rollcast.File) *manifest.Set {
	inputs := make([]document.Input, len(files))
	for i, f := range files {
		inputs[i] = document.Input{
			Name:      f.Name,
			Data:      f.Data,
			Found:     f.InFolder,
			Err:       f.Err,
			Target:    f.Target,
			Namespace: f.Namespace,
			Origin:    document.OriginOf(f.Name),
		}
	}
	return admission.Load(inputs, manifest.Options{Version: manifest.DefaultVersion})
}

// isSurroundings reports whether a file only says where pods run.
func isSurroundings(file rollcast.File) bool {
	set := setOf(file)
	return len(set.Nodes)+len(set.Quotas) > 0 && len(set.Nodes)+len(set.Quotas) == len(set.Modelled())
}

// Files lists everything that is forecast.
func (r *Repository) Files() (files []rollcast.File) {
	listed := map[[2]string]bool{}
	for _, u := range r.units {
		for _, file := range u.files {
			if key := [2]string{file.Name, file.Target.Name}; !listed[key] {
				listed[key] = true
				files = append(files, file)
			}
		}
	}
	return files
}

// Namespaces lists those of the objects. An empty one stands for the objects that have none.
func (r *Repository) Namespaces() (namespaces []string) {
	for _, o := range setOf(r.Files()...).Modelled() {
		if o.Kind != "Node" && !slices.Contains(namespaces, o.Namespace) {
			namespaces = append(namespaces, o.Namespace)
		}
	}
	return namespaces
}

// HasPaths reports whether anything but a cluster was given.
func (r *Repository) HasPaths() bool { return len(r.search.Paths) > 0 }

// isPlain reports whether there are only plain files, for which the library's answer stands as it is.
func (r *Repository) isPlain() bool { return len(r.units) == 1 && r.units[0].target == nil }

// together is every target as one unit, for a question about one real cluster.
func (r *Repository) together() []*unit {
	if len(r.units) == 1 {
		return r.units
	}
	return []*unit{{files: r.Files()}}
}

func (r *Repository) load(u *unit) (*rollcast.Manifests, error) {
	options := r.Options
	if len(u.files) == 0 && r.HasPaths() { // the library would take the cluster itself for the input
		options.Cluster = nil
	}
	return rollcast.Load(u.files, options)
}

// answer is what one unit gave.
type answer[T any] struct {
	unit     *unit
	document *T
	err      error
}

func askEach[T any](r *Repository, units []*unit, ask func(*unit, *rollcast.Manifests) (*T, error)) []answer[T] {
	answers := make([]answer[T], len(units))
	one := func(i int) {
		a := &answers[i]
		a.unit = units[i]
		var manifests *rollcast.Manifests
		manifests, a.err = r.load(a.unit)
		if a.err == nil {
			a.document, a.err = ask(a.unit, manifests)
		}
	}
	if r.Options.Cluster == nil {
		parallel.For(len(units), one)
		return answers
	}
	for i := range units { // each holds a copy of the cluster
		one(i)
	}
	return answers
}

// UnlessNoMatch drops the error that some input lacks what was asked about.
func UnlessNoMatch(err error) error {
	if _, lacksIt := errors.AsType[forecast.NoMatch](err); lacksIt {
		return nil
	}
	return err
}

// matching keeps the answers of the units that have what was asked about. It is an error if none has.
func matching[T any](r *Repository, answers []answer[T]) ([]answer[T], error) {
	var kept []answer[T]
	for _, a := range answers {
		if err := UnlessNoMatch(a.err); err != nil {
			return nil, r.tracedError(err)
		}
		if a.err == nil {
			kept = append(kept, a)
		}
	}
	if len(kept) > 0 || r.hasUnreadTarget() { // it may be in there, which the result will say
		return kept, nil
	}
	return nil, r.noMatch(answers[0].err)
}
