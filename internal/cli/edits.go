package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/rollcast/rollcast/internal/report/text"
	"github.com/rollcast/rollcast/internal/source"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// relativePaths shortens absolute paths that are below the working folder, so that git can apply their diff.
func relativePaths(paths []string) []string {
	paths = slices.Clone(paths)
	here, _ := os.Getwd() // without it, no path is below it
	for i, path := range paths {
		if within, err := filepath.Rel(here, path); err == nil && filepath.IsAbs(path) && filepath.IsLocal(within) {
			paths[i] = within
		}
	}
	return paths
}

// outputEdits writes the edited files if asked to, and prints the diffs of the rest.
func (a *app) outputEdits(s *commonFlags, edits result.Edits, write bool) error {
	if write && len(edits.ByHand) > 0 {
		a.status = statusBadInput
		a.notify(words.Count(len(edits.ByHand), "change") + words.Plural(len(edits.ByHand), " was", " were") + " not written, and can only be made by hand")
	}
	asRead := s.repository.AsRead()
	for _, edited := range edits.Files {
		if write {
			read := asRead[edited.Name]
			read.Name = edited.Name // an object of a cluster is not among the files
			err := a.uninterrupted(func() error { return source.Replace(read, edited.Data) })
			if err == nil {
				a.notify("wrote " + edited.Name)
				continue
			}
			a.status = statusBadInput
			a.notify(fmt.Sprintf("%s was not written: %v", edited.Name, err))
		}
		if s.output.value != "text" {
			continue
		}
		if edited.Note != "" {
			a.notify(edited.Name + ": " + edited.Note)
		}
		var err error
		if colour := a.usesColour(s.colour, a.streams.Out); colour || isTerminal(a.streams.Out) {
			err = text.Patch(a.streams.Out, edited.Diff, text.Options{Colour: colour})
		} else {
			_, err = io.WriteString(a.streams.Out, edited.Diff) // byte for byte, or it would not apply
		}
		if err != nil {
			return err
		}
	}
	return nil
}
