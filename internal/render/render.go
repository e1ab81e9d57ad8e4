// Package render runs the user's own helm and kustomize.
//
// A job is all that a program gets to see: its files are copied to a scratch folder, and it runs there. So a job's
// content is a whole key for the cache, files that are edited only in memory can be rendered, and the
// repository is never written to. Only a job that is marked for it can reach the network.
package render

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rollcast/rollcast/internal/parallel"
)

// Files are contents by slash-separated path. They must not change once they are hashed.
type Files struct {
	content map[string][]byte
	hash    string
}

// NewFiles hashes some files.
func NewFiles(content map[string][]byte) Files {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(content)) {
		_, _ = fmt.Fprintf(sum, "%q %d %s", name, len(content[name]), content[name]) // a hash cannot fail
	}
	return Files{content: content, hash: fmt.Sprintf("%x", sum.Sum(nil))}
}

// Job is one run of a program.
type Job struct {
	Tool Tool
	// Args name the folder of the first of Inputs as $0, and that of the second as $1, where an argument or its value starts so.
	Args   []string
	Inputs []Files
	// FromSecret is set when a Secret's data went into it. The result is then not stored.
	FromSecret bool
	// WithSecrets keeps the data of the Secrets that it renders. The result is then not stored either.
	WithSecrets bool
	// Online lets it reach the network.
	Online bool
}

// Renderer runs each distinct job once. It is safe for concurrent use.
type Renderer struct {
	cache    cache
	programs programs
	outputs  parallel.Memo[[]byte]
	staged   parallel.Memo[string]

	mu      sync.Mutex
	scratch string
}

// New keeps its cache in a folder, or nowhere if that is empty.
func New(cacheFolder string) *Renderer { return &Renderer{cache: cache{folder: cacheFolder}} }

// Close removes the scratch folder. Nothing can be rendered afterwards.
func (r *Renderer) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.scratch != "" {
		_ = os.RemoveAll(r.scratch) // a leftover does no harm
	}
	r.scratch = os.DevNull
}

// Render gives what a job prints. Each Secret is cut down to its name, unless the job says otherwise.
func (r *Renderer) Render(ctx context.Context, job Job) ([]byte, error) {
	program, err := r.programs.find(ctx, job.Tool)
	if err != nil {
		return nil, err
	}
	parts := slices.Concat([]string{program.version, fmt.Sprint(job.WithSecrets)}, job.Args)
	for _, input := range job.Inputs {
		parts = append(parts, input.hash)
	}
	key := keyOf(parts...)
	storable := !job.FromSecret && !job.WithSecrets && !job.Online
	return r.outputs.Get(key, func() ([]byte, error) {
		if stored, found := r.cache.read(renders, key); found && storable {
			return stored, nil
		}
		output, err := r.run(ctx, program, job)
		if err != nil || job.WithSecrets {
			return output, err
		}
		output, isClean := withoutSecretData(output)
		if storable && isClean {
			_ = r.cache.write(renders, key, output) // it is then rendered again next time
		}
		return output, nil
	})
}

func keyOf(parts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

func (r *Renderer) run(ctx context.Context, p program, job Job) ([]byte, error) {
	args := slices.Clone(job.Args)
	var folders []string
	for n, input := range job.Inputs {
		folder, err := r.stage(input)
		if err != nil {
			return nil, fmt.Errorf("its files could not be copied for %s: %w", job.Tool, err)
		}
		folders = append(folders, folder, "")
		for i, arg := range args {
			args[i] = inFolder(arg, fmt.Sprintf("$%d", n), folder)
		}
	}
	output, err := p.run(ctx, args, job.Online)
	if failure, failed := errors.AsType[*Failure](err); failed {
		failure.Said = strings.NewReplacer(folders...).Replace(failure.Said)
	}
	return output, err
}

func inFolder(arg, mark, folder string) string {
	if rest, found := strings.CutPrefix(arg, mark); found {
		return folder + rest
	}
	// What is set on the command line is the user's text, and stays as it is.
	if flag, rest, found := strings.Cut(arg, "="+mark); found && (flag == "--values" || strings.HasPrefix(flag, "--set-file=")) {
		return flag + "=" + folder + rest
	}
	return arg
}

// stage writes files out once, however many jobs share them.
func (r *Renderer) stage(files Files) (string, error) {
	return r.staged.Get(files.hash, func() (string, error) {
		folder, err := r.scratchFolder()
		if err != nil {
			return "", err
		}
		for name, data := range files.content {
			if !filepath.IsLocal(name) {
				return "", fmt.Errorf("%q leads out of its folder", name)
			}
			path := filepath.Join(folder, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
				return "", err
			}
		}
		return folder, nil
	})
}

// scratchFolder makes an empty folder that goes with Close.
func (r *Renderer) scratchFolder() (_ string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.scratch == "" {
		r.scratch, err = os.MkdirTemp("", "rollcast-")
		if err != nil {
			return "", err
		}
	}
	folder, err := os.MkdirTemp(r.scratch, "")
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(folder) // as kustomize names it in a complaint
}
