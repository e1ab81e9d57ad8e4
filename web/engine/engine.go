// Package engine answers the page's requests with the same library calls and renderers as the command line.
package engine

import (
	"errors"
	"slices"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/result"
)

// File is one tab of the editor.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Request is everything that the user has entered.
type Request struct {
	Files    []File   `json:"files"`
	Settings Settings `json:"settings"`
	// Finding is for Fix, and Limits for Tune.
	Finding result.Finding `json:"finding"`
	Limits  Limits         `json:"limits"`
}

// inputs leaves out the files that are only there to be applied later, or to be the old side.
func (r Request) inputs() (inputs []rollcast.File) {
	for i, file := range r.Files {
		if i == 0 && file.Name != r.Settings.oldSide() || !r.Settings.isAside(file.Name) {
			inputs = append(inputs, rollcast.File{Name: file.Name, Data: []byte(file.Text)})
		}
	}
	return inputs
}

func (r Request) read(name string) ([]byte, error) {
	if i := slices.IndexFunc(r.Files, func(f File) bool { return f.Name == name }); i >= 0 {
		return []byte(r.Files[i].Text), nil
	}
	return nil, errors.New("there is no such tab")
}
