// Package source reads files, folders and standard input: as they are, as they were at a git revision, or
// with edits that are only in memory. Inside rollcast a path is absolute, and a name is what results show.
package source

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/memory"
)

// Stdin is the path that means standard input, and StdinName what results call it.
const (
	Stdin     = "-"
	StdinName = "<stdin>"
)

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Resolve makes a path absolute, and follows its links as far as it exists.
func Resolve(path string) string {
	if resolved, err := realPath(path); err == nil {
		return resolved
	}
	absolute, _ := filepath.Abs(path) // without a working folder, nothing can be read either
	if above := filepath.Dir(absolute); above != absolute {
		return filepath.Join(Resolve(above), filepath.Base(absolute))
	}
	return absolute
}

// Within gives a path relative to a folder, if it is that folder or below it.
func Within(folder, path string) (relative string, inside bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// ReadFile reads one file, unless it is over the size limit. Its errors leave the path to the caller.
func ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, cause(err)
	case info.Size() > document.MaxInputBytes:
		return nil, document.ErrTooLarge
	case info.Mode().IsRegular():
		if err := memory.Check(info.Size()); err != nil {
			return nil, err
		}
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
		if info, err := file.Stat(); err == nil && info.Size() > document.MaxInputBytes {
			return nil, document.ErrTooLarge
		}
	}
	data, err := io.ReadAll(io.LimitReader(stream, document.MaxInputBytes+1))
	if len(data) > document.MaxInputBytes {
		return nil, document.ErrTooLarge
	}
	return data, cause(err)
}

func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
