package kustomize

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/render"
	"github.com/rollcast/rollcast/internal/source"
)

// Builder runs builds.
type Builder struct {
	Tree     *source.Tree
	Renderer *render.Renderer
	// Fetch lets it reach the network for what is remote.
	Fetch bool
	// Inflate renders an entry of a kustomization's helmCharts.
	Inflate func(k Kustomization, entry *origin.Value) (*origin.Text, error)
	// These are as in a render.Job.
	FromSecret, WithSecrets bool
}

// build is one kustomization with all that it includes, as kustomize gets to see them.
type build struct {
	builder Builder
	content map[string][]byte
	// staged has each kustomization by its folder, with what is remote or a chart replaced by a made resource.
	staged map[string]Kustomization
	online bool
}

// Build runs `kustomize build`. The text is given its name by the caller.
func (b Builder) Build(ctx context.Context, k Kustomization) (*origin.Text, error) {
	run := &build{builder: b, content: map[string][]byte{}, staged: map[string]Kustomization{}}
	if err := run.stage(ctx, k); err != nil {
		return nil, err
	}
	output, err := b.Renderer.Render(ctx, render.Job{
		// Flux builds without the restriction too, and there is nothing in the scratch folder but what is named.
		Tool: render.Kustomize, Args: []string{"$0/" + stagedName(k.Folder), "--load-restrictor=LoadRestrictionsNone"},
		Inputs: []render.Files{render.NewFiles(run.content)}, Online: run.online, FromSecret: b.FromSecret, WithSecrets: b.WithSecrets,
	})
	if err != nil {
		return nil, err
	}
	s := replay{tree: b.Tree, staged: run.staged}
	t := tracer{objects: sync.OnceValue(func() []object { return s.apply(run.staged[k.Folder], nil) })}
	return &origin.Text{Data: output, Trace: t.trace}, nil
}

// stagedName mirrors the whole path, so that "../" leads where it does on disk.
func stagedName(path string) string {
	return strings.TrimPrefix(filepath.ToSlash(path[len(filepath.VolumeName(path)):]), "/")
}

func (b *build) stage(ctx context.Context, k Kustomization) error {
	b.staged[k.Folder] = k
	made := map[string]*origin.Text{}
	maps.Copy(made, k.Made)
	k.Made = made
	k.Spec = b.withoutSecretPlugins(k)
	for _, key := range slices.Concat(resourceKeys, pluginKeys) {
		for i, entry := range k.Spec.Get(key).List() {
			name, err := b.stageEntry(ctx, k, key, entry)
			if err != nil {
				return err
			}
			k.Spec = k.Spec.With([]string{key, fmt.Sprintf("[%d]", i)}, entry.Holding(name))
		}
	}
	if err := b.inflate(&k); err != nil {
		return err
	}
	if err := b.stageFiles(k); err != nil {
		return err
	}
	b.staged[k.Folder] = k
	spec, err := json.Marshal(k.Spec.Plain())
	b.content[stagedName(filepath.Join(k.Folder, FileNames[0]))] = spec
	return err
}

// stageEntry gives the name by which kustomize finds an entry of resources or the like.
func (b *build) stageEntry(ctx context.Context, k Kustomization, key string, entry *origin.Value) (string, error) {
	name := entry.String()
	path := b.builder.Tree.Follow(k.Folder, name)
	switch {
	case k.Made[name] != nil || b.builder.Tree.IsFile(path) || slices.Contains(pluginKeys, key) && strings.Contains(name, "\n"):
		return name, nil
	case b.builder.Tree.IsFolder(path):
		if _, isStaged := b.staged[path]; !isStaged {
			included, err := Read(b.builder.Tree, path)
			if err == nil {
				err = b.stage(ctx, included)
			}
			if err != nil {
				return "", err
			}
		}
		relative, err := filepath.Rel(k.Folder, path) // past any link
		return filepath.ToSlash(relative), err
	case !isRemote(name):
		return "", missing(entry)
	case key != "resources" && key != "bases":
		return name, b.goOnline(name)
	}
	data, err := b.builder.Renderer.Base(ctx, name, b.builder.Fetch)
	return k.add(&origin.Text{Name: name, Data: data, Foreign: true}), err
}

// goOnline is for what is remote and cannot be built on its own, such as a patch or a component. It is never cached.
func (b *build) goOnline(address string) error {
	b.online = b.builder.Fetch
	if !b.builder.Fetch {
		return render.NotFetched{What: "file or folder " + address}
	}
	return nil
}

func (k Kustomization) add(made *origin.Text) (name string) {
	name = fmt.Sprintf("rollcast-resource-%d.yaml", len(k.Made)+1)
	k.Made[name] = made
	return name
}

// withoutSecretPlugins leaves out KSOPS, which only makes Secrets. Kustomize refuses any other plugin.
func (b *build) withoutSecretPlugins(k Kustomization) *origin.Value {
	generators := k.Spec.Get("generators")
	if generators == nil {
		return k.Spec
	}
	return k.Spec.With([]string{"generators"}, generators.Holding(slices.DeleteFunc(slices.Clone(generators.List()), func(entry *origin.Value) bool {
		return slices.ContainsFunc(k.documents(b.builder.Tree, entry), func(settings *origin.Value) bool { return settings.Get("kind").String() == "ksops" })
	})))
}

// inflate turns helmCharts into resources, so that helm too runs on a copy, offline and cached.
func (b *build) inflate(k *Kustomization) error {
	charts := k.Spec.Get("helmCharts").List()
	resources := slices.Clone(k.Spec.Get("resources").List())
	for _, entry := range charts {
		text, err := b.builder.Inflate(*k, entry)
		if err != nil {
			return err
		}
		resources = append(resources, entry.Holding(k.add(text)))
	}
	if len(charts) > 0 {
		k.Spec = k.Spec.With([]string{"helmCharts"}, nil).With([]string{"helmGlobals"}, nil).With([]string{"resources"}, &origin.Value{Data: resources})
	}
	return nil
}

func (b *build) stageFiles(k Kustomization) error {
	for _, address := range k.remoteFiles() {
		if err := b.goOnline(address); err != nil {
			return err
		}
	}
	for _, name := range k.files(b.builder.Tree) {
		text, err := b.builder.Tree.Text(b.builder.Tree.Follow(k.Folder, name))
		if err != nil {
			return fmt.Errorf("%s: %w", text.Name, err)
		}
		b.content[stagedName(filepath.Join(k.Folder, name))] = text.Data
	}
	for name, made := range k.Made {
		b.content[stagedName(filepath.Join(k.Folder, name))] = made.Data
	}
	return nil
}

// remoteFiles lists the addresses in the fields that name a single file.
func (k Kustomization) remoteFiles() []string {
	names := []string{k.Spec.Get("openapi", "path").String()}
	for _, key := range []string{"patches", "patchesJson6902", "patchesStrategicMerge", "replacements", "crds", "configurations", "configMapGenerator", "secretGenerator"} {
		for _, entry := range k.Spec.Get(key).List() {
			names = slices.Concat(names, []string{entry.String(), entry.Get("path").String(), entry.Get("env").String()}, entry.Get("files").Strings(), entry.Get("envs").Strings())
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !isRemote(name) })
}
