package fix

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/partial"
)

// asPasted gives edits the paths that they have in a fragment, or says why the text cannot be edited.
func asPasted(edits []manifest.Edit) ([]manifest.Edit, error) {
	object := edits[0].Object
	switch file := object.Start.File; {
	case object.IsDescribed():
		return nil, errors.New("the manifest, as the output of kubectl describe cannot be applied")
	case file != nil && file.Pasted != nil && file.Pasted.Respaced:
		return nil, errors.New("text that is indented with ordinary spaces; this has no-break spaces, tabs or quote marks")
	case object.Partial == nil || object.Partial.Source != partial.Fragment:
		return edits, nil
	}
	edits = slices.Clone(edits)
	for i, edit := range edits {
		path, found := object.Partial.WrittenAt(edit.Path)
		if !found {
			return nil, fmt.Errorf("more of the manifest, as the fragment has no place for %s", edit.Path)
		}
		edits[i].Path = path
		edits[i].Value = withWrittenPaths(edit.Value, object.Partial)
	}
	return edits, nil
}

func withWrittenPaths(value any, fragment *manifest.Partial) any {
	switch v := value.(type) {
	case manifest.CopyOf:
		path, _ := fragment.WrittenAt(string(v)) // the edit fails if nothing is there
		return manifest.CopyOf(path)
	case manifest.Mapping:
		v = slices.Clone(v)
		for i := range v {
			v[i] = withWrittenPaths(v[i], fragment)
		}
		return v
	default:
		return value
	}
}
