// Package rollcast forecasts what Kubernetes will do with a set of manifests: how long a container
// gets to start, how long a rollout takes and how much capacity it removes, whether a drain can
// finish, and whether a pod has time to shut down.
//
// It does no I/O of its own, and the same input always gives the same result. Options take the same
// text as the command's flags, and errors name them by those flags.
package rollcast

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/whatif"
	"github.com/rollcast/rollcast/result"
)

// File is named YAML or JSON.
type File struct {
	// Name appears in results. Where an object is defined twice, its folders say which copies belong together.
	Name string
	Data []byte
	// InFolder marks a file that was met in a folder and not asked for by name. If it holds no
	// Kubernetes object, it is skipped and counted, and not reported as unread.
	InFolder bool
	// Err is why the file could not be read, if it could not. Results then list it as unread.
	Err error
	// Target is what the file belongs to. The zero value means its folder, as plain files.
	Target result.Target
	// Namespace is given to its objects that have none, as a deploy tool would.
	Namespace string
}

func (f File) input() document.Input {
	return document.Input{
		Name:      f.Name,
		Data:      f.Data,
		Found:     f.InFolder,
		Err:       f.Err,
		Target:    f.Target,
		Namespace: f.Namespace,
		Origin:    document.OriginOf(f.Name),
	}
}

// Manifests are loaded objects, ready for forecasts. They are safe for concurrent use.
type Manifests struct {
	// The simulator reuses the placed cluster between runs, so they take turns.
	mu         sync.Mutex
	forecaster *forecast.Forecaster
	inputs     []document.Input
	loader     loader
	// written are the inputs' own objects, without any cluster's.
	written *manifest.Set
}

// Load reads manifests. It fails only for bad options: input that cannot be read is listed in each
// result, and hides nothing else. It keeps the files' bytes, which must not change afterwards.
func Load(files []File, options Options) (m *Manifests, err error) {
	m = &Manifests{}
	m.loader, m.inputs, err = newLoader(files, options)
	if err != nil {
		return nil, err
	}
	var version manifest.Version
	m.written, version = m.loader.read(m.inputs)
	m.forecaster, err = m.loader.forecasterOf(m.written, version)
	if err != nil {
		return nil, err
	}
	return m, nil
}

func inputsOf(files []File) []document.Input {
	inputs := make([]document.Input, len(files))
	for i, file := range files {
		inputs[i] = file.input()
	}
	return inputs
}

// LoadFS loads every .yaml, .yml and .json file of a file system, leaving out hidden ones.
func LoadFS(fsys fs.FS, options Options) (*Manifests, error) {
	var files []File
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && name == ".":
			return err
		case err != nil:
			files = append(files, File{Name: name, Err: err})
		case name != "." && entry.IsDir() && !document.InFolder(entry.Name(), true):
			return fs.SkipDir
		case !entry.IsDir() && document.InFolder(entry.Name(), false):
			data, err := fs.ReadFile(fsys, name)
			files = append(files, File{Name: name, Data: data, InFolder: true, Err: err})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return Load(files, options)
}

// CheckOptions adjust Check.
type CheckOptions struct {
	// Working adds the sums and fields behind each figure.
	Working bool
}

// Check gives the timing of every workload, and the findings.
func (m *Manifests) Check(ctx context.Context, options CheckOptions) (*result.Check, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.forecaster.Check(ctx, options.Working)
}

// RolloutOptions say what is done to the workloads. The zero value is a restart.
type RolloutOptions struct {
	// At holds events as TIME:EVENT, such as "30s:pause". An EVENT is restart, apply=FILE, scale=N,
	// pause, resume, undo or create.
	At []string
	// ReadFile supplies the FILE of an apply.
	ReadFile func(name string) ([]byte, error)
	// Try holds settings to change as FIELD=VALUE, such as "maxSurge=100%".
	Try []string
	// Working adds the sums and fields behind each figure.
	Working bool
}

// Rollout simulates a rollout of every Deployment, StatefulSet and DaemonSet, each on its own.
func (m *Manifests) Rollout(ctx context.Context, options RolloutOptions) (*result.Rollouts, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	script := forecast.Script{Try: options.Try, Working: options.Working, Applied: map[string]*manifest.Set{}}
	for _, text := range options.At {
		event, err := whatif.ParseEvent(text)
		if err == nil && event.Verb == whatif.Apply {
			script.Applied[event.File], err = m.loadApplied(event.File, options.ReadFile)
		}
		if err != nil {
			return nil, fmt.Errorf("--at %s: %w", text, err)
		}
		script.Events = append(script.Events, event)
	}
	return m.forecaster.Rollout(ctx, script)
}

func (m *Manifests) loadApplied(name string, read func(string) ([]byte, error)) (*manifest.Set, error) {
	if read == nil {
		return nil, errors.New("no ReadFile is given to read it with")
	}
	data, err := read(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	return admission.Load(inputsOf([]File{{Name: name, Data: data}}), m.loader.reading), nil
}
