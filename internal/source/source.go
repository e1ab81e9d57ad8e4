// Package source gathers files, folders and standard input as named bytes.
package source

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/manifest"
)

// Stdin is the path that means standard input, and StdinName what results call it.
const (
	Stdin     = "-"
	StdinName = "<stdin>"
)

var errNoManifests = errors.New("the folder has no .yaml, .yml or .json file")

// Read gathers the paths. A file that is reached twice is read once, and one that cannot be read carries its error.
func Read(ctx context.Context, paths []string, stdin io.Reader, helm Helm) []rollcast.File {
	g := gatherer{ctx: ctx, helm: helm, seen: map[string]bool{}}
	for _, path := range paths {
		before := len(g.files)
		switch {
		case path != Stdin:
			if g.add(path, false) && len(g.files) == before && !g.repeated {
				g.files = append(g.files, rollcast.File{Name: path, Err: errNoManifests})
			}
		case !g.seen[Stdin]:
			g.seen[Stdin] = true
			data, err := readAll(stdin)
			g.files = append(g.files, rollcast.File{Name: StdinName, Data: data, Err: err})
		}
	}
	return g.files
}

type gatherer struct {
	ctx   context.Context
	helm  Helm
	files []rollcast.File
	// seen holds real paths, which also ends a cycle of links.
	seen     map[string]bool
	repeated bool
}

// add reports whether the path is a folder.
func (g *gatherer) add(path string, inFolder bool) bool {
	info, err := os.Stat(path)
	isFolder := err == nil && info.IsDir()
	if inFolder && (!manifest.InFolder(filepath.Base(path), isFolder) || err == nil && !isFolder && !info.Mode().IsRegular()) {
		return false
	}
	if target, err := realPath(path); err == nil {
		if g.seen[target] {
			g.repeated = true
			return isFolder
		}
		g.seen[target] = true
	}
	file := rollcast.File{Name: filepath.ToSlash(path), InFolder: inFolder}
	if !isFolder {
		file.Data, file.Err = ReadFile(path)
		g.files = append(g.files, file)
		return false
	}
	if rendered := g.render(path, inFolder); rendered != nil {
		g.files = append(g.files, *rendered)
		return true
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		file.Err = cause(err)
		g.files = append(g.files, file)
	}
	for _, entry := range entries {
		g.add(filepath.Join(path, entry.Name()), true)
	}
	return true
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// ReadFile reads one file, unless it is over the size limit. Its errors leave the path to the caller.
func ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, cause(err)
	case info.Size() > manifest.MaxInputBytes:
		return nil, manifest.ErrTooLarge
	case info.Mode().IsRegular():
		data, err := os.ReadFile(path)
		return data, cause(err)
	}
	stream, err := os.Open(path) // a pipe, as from <(helm template ...)
	if err != nil {
		return nil, cause(err)
	}
	defer func() { _ = stream.Close() }() // only read from
	return readAll(stream)
}

func readAll(stream io.Reader) ([]byte, error) {
	if file, ok := stream.(*os.File); ok { // it may be a file that is redirected
		if info, err := file.Stat(); err == nil && info.Size() > manifest.MaxInputBytes {
			return nil, manifest.ErrTooLarge
		}
	}
	data, err := io.ReadAll(io.LimitReader(stream, manifest.MaxInputBytes+1))
	if len(data) > manifest.MaxInputBytes {
		return nil, manifest.ErrTooLarge
	}
	return data, cause(err)
}

func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
