package source

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/document"
)

// Replace swaps the contents of a file that was read, and keeps its owner, its mode and its links.
// The process must not end before it returns.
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
	if hasOtherLinks(info) {
		return overwrite(target, read.Data, data)
	}
	draft, err := os.CreateTemp(filepath.Dir(target), ".rollcast-*")
	if errors.Is(err, fs.ErrPermission) { // the file may be writable where its folder is not
		return overwrite(target, read.Data, data)
	} else if err != nil {
		return cause(err)
	}
	defer func() { _ = os.Remove(draft.Name()) }() // gone already, if all went well
	if giveOwnerOf(info, draft) != nil {
		return errors.Join(draft.Close(), overwrite(target, read.Data, data))
	}
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Chmod(info.Mode()), draft.Sync(), draft.Close()); err != nil {
		return cause(err)
	}
	if !stillHolds(target, read.Data) {
		return errChanged
	}
	return os.Rename(draft.Name(), target)
}

var errChanged = errors.New("it has changed since it was read; run the command again")

// stillHolds also sees a change that is made while it compares.
func stillHolds(path string, data []byte) bool {
	before, err := os.Stat(path)
	if err != nil {
		return false
	}
	if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, data) {
		return false
	}
	after, err := os.Stat(path)
	return err == nil && os.SameFile(before, after) && after.ModTime().Equal(before.ModTime()) && after.Size() == before.Size()
}

// overwrite is for a file that a new one cannot stand in for. What it grows by is written first, so that a full disk leaves it as it was.
func overwrite(path string, old, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cause(err)
	}
	defer func() { _ = file.Close() }() // it has been synced
	if !stillHolds(path, old) {
		return errChanged
	}
	shared := min(len(old), len(data))
	if _, err := file.WriteAt(data[shared:], int64(shared)); err != nil {
		return cause(errors.Join(err, file.Truncate(int64(len(old)))))
	}
	_, err = file.WriteAt(data[:shared], 0)
	return cause(errors.Join(err, file.Truncate(int64(len(data))), file.Sync()))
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
