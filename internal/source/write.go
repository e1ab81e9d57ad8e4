package source

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/document"
)

// Replace swaps the contents of a file that was read, in one step. It follows links and keeps the mode.
func Replace(read rollcast.File, data []byte) error {
	if read.Name == StdinName {
		return errors.New("it is rendered input; carry its diff over to the source")
	}
	if document.OriginOf(read.Name) == document.Live {
		return errors.New("rollcast never changes a cluster; carry its diff over to the manifest")
	}
	if isPacked(read.Name) || strings.HasPrefix(read.Name, StdinName+"/") {
		return errors.New("rollcast never changes an archive; carry its diff over to the manifest")
	}
	target, err := realPath(read.Name)
	if err != nil {
		return cause(err)
	}
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return cause(err)
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	draft, err := os.CreateTemp(filepath.Dir(target), ".rollcast-*")
	if err != nil {
		return cause(err)
	}
	defer func() { _ = os.Remove(draft.Name()) }() // gone already, if all went well
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Chmod(info.Mode()), draft.Sync(), draft.Close()); err != nil {
		return cause(err)
	}
	if now, err := os.ReadFile(target); err != nil || !bytes.Equal(now, read.Data) {
		return errors.New("it has changed since it was read; run the command again")
	}
	return os.Rename(draft.Name(), target)
}

// Create writes a file that is not there yet.
func Create(name string, data []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cause(err)
	}
	_, err = file.Write(data)
	return cause(errors.Join(err, file.Close()))
}
