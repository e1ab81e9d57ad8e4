package engine

import (
	"context"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/report/html"
	"github.com/rollcast/rollcast/result"
)

// Edits are files that the page may put in its editor.
type Edits struct {
	Files []File `json:"files"`
	// HTML is the tune table.
	HTML string `json:"html"`
	// Error says why there are none, if something went wrong.
	Error string `json:"error"`
}

// Fix clears the finding that the request brings back from a forecast.
func Fix(ctx context.Context, request Request) Edits {
	manifests, _, err := request.load()
	if err != nil {
		return Edits{Error: err.Error()}
	}
	chosen := request.Finding
	fix, err := manifests.Fix(ctx, rollcast.FixOptions{Only: func(f result.Finding) bool {
		return f.Rule == chosen.Rule && f.Object == chosen.Object && f.File == chosen.File && f.Field == chosen.Field
	}})
	switch {
	case err != nil:
		return Edits{Error: err.Error()}
	case len(fix.Fixes)+len(fix.Unfixed) == 0:
		return Edits{Error: "that finding is no longer there"}
	case len(fix.Files) == 0 && len(fix.Unfixed) > 0:
		return Edits{Error: "not applied: " + fix.Unfixed[0].Needs}
	}
	return Edits{Files: filesOf(fix.Edits)}
}

// Tune searches under the request's limits.
func Tune(ctx context.Context, request Request) Edits {
	manifests, _, err := request.load()
	if err != nil {
		return Edits{Error: err.Error()}
	}
	tune, err := manifests.Tune(ctx, request.Limits)
	if err != nil {
		return Edits{Error: err.Error()}
	}
	return Edits{Files: filesOf(tune.Edits), HTML: html.TuneFragment(tune)}
}

func filesOf(edits result.Edits) (files []File) {
	for _, edited := range edits.Files {
		files = append(files, File{edited.Name, string(edited.Data)})
	}
	return files
}
