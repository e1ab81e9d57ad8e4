package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/report/html"
	"github.com/rollcast/rollcast/result"
)

// Limits are those of Tune, as typed.
type Limits struct {
	KeepAvailable string `json:"keepAvailable"`
	MaxExtraPods  string `json:"maxExtraPods"`
	Within        string `json:"within"`
}

// Edits are files that the page may put in its editor.
type Edits struct {
	Files []EditedFile `json:"files"`
	// HTML is the tune table.
	HTML string `json:"html"`
	// Mistakes say why there are none, if something went wrong.
	Mistakes []Mistake `json:"mistakes"`
}

// EditedFile is a file's new text, and how that differs.
type EditedFile struct {
	File
	Diff string `json:"diff"`
}

// Fix clears the finding that the request brings back from a forecast.
func Fix(ctx context.Context, request Request) Edits {
	manifests, err := request.Settings.inFlagForm().load(request.inputs())
	if err != nil {
		return failed(err)
	}
	chosen := request.Finding
	fix, err := manifests.Fix(ctx, rollcast.FixOptions{Only: func(f result.Finding) bool {
		return f.Rule == chosen.Rule && f.Object == chosen.Object && f.File == chosen.File && f.Field == chosen.Field
	}})
	switch {
	case err != nil:
		return failed(err)
	case len(fix.Fixes)+len(fix.Unfixed) == 0:
		return failed(errors.New("that finding is no longer there"))
	case len(fix.Files) == 0 && len(fix.Unfixed) > 0:
		return failed(errors.New("not applied: " + fix.Unfixed[0].Needs))
	}
	return editsOf(fix.Edits)
}

// Tune searches under the request's limits.
func Tune(ctx context.Context, request Request) Edits {
	manifests, err := request.Settings.inFlagForm().load(request.inputs())
	if err != nil {
		return failed(err)
	}
	limits := request.Limits
	options := rollcast.TuneOptions{KeepAvailable: asCount(limits.KeepAvailable), Within: asTime(limits.Within)}
	if limits.MaxExtraPods != "" {
		count, err := strconv.Atoi(limits.MaxExtraPods)
		if err != nil {
			return failed(fmt.Errorf("--max-extra-pods: %q is not a whole number", limits.MaxExtraPods))
		}
		options.MaxExtraPods = &count
	}
	tune, err := manifests.Tune(ctx, options)
	if err != nil {
		return failed(err)
	}
	edits := editsOf(tune.Edits)
	edits.HTML, _ = inHTML(html.TuneFragment(tune))
	return edits
}

func failed(err error) Edits {
	return Edits{Files: []EditedFile{}, Mistakes: Settings{}.mistakes(err, "")}
}

func editsOf(edits result.Edits) Edits {
	out := Edits{Files: []EditedFile{}, Mistakes: []Mistake{}}
	for _, edited := range edits.Files {
		diff := cmp.Or(edited.Diff, "The change is next to a Secret, so only the editor shows it.")
		out.Files = append(out.Files, EditedFile{File: File{Name: edited.Name, Text: string(edited.Data)}, Diff: diff})
	}
	return out
}
