package document

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// MaxInputBytes is the size of the largest file that is read.
const MaxInputBytes = 2 << 30

// ErrTooLarge refuses an input over MaxInputBytes.
var ErrTooLarge = errors.New("the input is larger than the limit of 2 GiB")

// Refusal is an input's error that has a remedy of its own.
type Refusal struct{ Reason, Remedy string }

func (r Refusal) Error() string { return r.Reason }

// Input is a file as it was stored.
type Input struct {
	Name string
	Data []byte
	// Found marks a file met in a folder, which may be YAML of some other sort.
	Found bool
	// Err is why the file could not be read, if it could not.
	Err error
	// Target is zero for a plain file. Namespace is given to objects that have none.
	Target    result.Target
	Namespace string
	Origin    Origin
}

// Origin says where the bytes of an input came from.
type Origin int

// The origins.
const (
	// Authored is a file that someone keeps, or standard input.
	Authored Origin = iota
	// Rendered is what helm or kustomize made.
	Rendered
	// Live is what a cluster gave.
	Live
)

// OriginOf is for a file of the public API, which has only its name to carry that. Nothing else reads those endings.
func OriginOf(name string) Origin {
	switch {
	case strings.HasSuffix(name, words.Rendered):
		return Rendered
	case strings.HasSuffix(name, words.Live):
		return Live
	default:
		return Authored
	}
}

// PlainFiles is the kind of a target that no tool renders.
const PlainFiles = "files"

func (i Input) target() result.Target {
	if i.Origin == Live { // nothing says what deployed it
		return result.Target{}
	}
	folder := path.Dir(i.Name)
	return cmp.Or(i.Target, result.Target{Name: folder, Kind: PlainFiles, Path: folder})
}

// Open decodes the input, which has that index among its fellows, or says why it cannot be read.
func (i Input) Open(index int) (*File, *Unread) {
	if len(i.Data) > MaxInputBytes {
		i.Err = ErrTooLarge
	}
	if i.Err != nil {
		return nil, i.unread()
	}
	newFile := NewFile
	if i.Origin == Authored && !i.Found { // a file in a folder is applied as it stands
		newFile = NewPastedFile
	}
	file := newFile(i.Name, i.Data)
	file.Index = index
	file.Found = i.Found
	file.Origin = i.Origin
	file.Target = i.target()
	file.Namespace = i.Namespace
	return file, nil
}

func (i Input) unread() *Unread {
	remedy := "check the path and its permissions"
	refusal, refused := errors.AsType[Refusal](i.Err)
	switch {
	case refused:
		remedy = refusal.Remedy
	case errors.Is(i.Err, ErrTooLarge):
		remedy = "split it, by namespace for example"
	case i.Origin == Live:
		remedy = "try again, or check the server with kubectl"
	}
	return &Unread{File: i.Name, Reason: i.Err.Error(), Remedy: remedy}
}
