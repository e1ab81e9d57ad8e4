package carry

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/fix"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/origin"
)

// Edit is one change to a file. It changes nothing before its spot.
type Edit struct {
	origin.Spot
	// field and value tell two edits at one spot apart.
	field, value string
	apply        func(data []byte) ([]byte, error)
}

// Apply gives the new contents of each file, by its path. An edit that comes twice is made once.
// The refusal is empty unless they cannot be made together.
func Apply(edits []Edit) (contents map[string][]byte, refusal string) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Text.Path, b.Text.Path), b.Line-a.Line, b.Column-a.Column)
	})
	contents = map[string][]byte{}
	made := map[string]string{}
	for _, e := range edits {
		place := fmt.Sprint(e.Text.Path, e.Line, e.Column, e.field)
		if value, isMade := made[place]; isMade && value != e.value {
			return nil, fmt.Sprintf("%s is shared with a target that needs another value there", e.Spot)
		} else if isMade {
			continue
		}
		made[place] = e.value
		if contents[e.Text.Path] == nil {
			contents[e.Text.Path] = e.Text.Data
		}
		var err error
		contents[e.Text.Path], err = e.apply(contents[e.Text.Path])
		if err != nil {
			return nil, err.Error()
		}
	}
	return contents, ""
}

func isEditable(at origin.Spot) bool {
	return at.Known() && !at.Computed && !at.Text.Foreign && at.Text.Path != ""
}

// possible keeps an edit that can be made on its own.
func possible(at origin.Spot, field string, value *origin.Value, apply func([]byte) ([]byte, error)) []Edit {
	if _, err := apply(at.Text.Data); err != nil {
		return nil
	}
	return []Edit{{Spot: at, field: field, value: fmt.Sprintf("%#v", value.Plain()), apply: apply}}
}

func renaming(old *origin.Value, from, to string) []Edit {
	at := old.Key.Source()
	if !isEditable(at) {
		return nil
	}
	return possible(at, to, nil, func(data []byte) ([]byte, error) { return fix.ReplaceScalar(data, at.Line, at.Column, from, to, true) })
}

// replacing changes a value where it is written, or removes it if the new one is nil.
func replacing(old *origin.Value, key string, value *origin.Value) []Edit {
	if at := old.At.Source(); isEditable(at) && old.IsScalar() && value.IsScalar() && !value.IsNull() {
		// A number that is quoted at its source has to be, as in a parameter of Argo CD.
		_, wasText := old.Data.(string)
		if edit := possible(at, "", value, func(data []byte) ([]byte, error) {
			return fix.ReplaceScalar(data, at.Line, at.Column, old.String(), written(value), !wasText)
		}); edit != nil {
			return edit
		}
	}
	return inMapping(mappingWith(old.Key.Source(), key), key, value)
}

// mappingWith finds the mapping that has a key at a spot, in a file that is plain YAML.
func mappingWith(at origin.Spot, key string) *origin.Value {
	if !isEditable(at) || isTemplate(at.Text) {
		return nil
	}
	root, found := at.Find()
	if !found.IsKey || found.Steps[len(found.Steps)-1] != key {
		return nil
	}
	return root.Get(found.Steps[:len(found.Steps)-1]...)
}

func isTemplate(text *origin.Text) bool {
	return strings.Contains("/"+text.Name, "/templates/") || strings.Contains(text.Path, "/templates/")
}

func inMapping(mapping *origin.Value, key string, value *origin.Value) []Edit {
	if mapping == nil || strings.ContainsAny(key, ".[") {
		return nil
	}
	start := document.Place{Line: int32(mapping.At.Line), Column: int32(mapping.At.Column)}
	edit := manifest.Edit{Object: &manifest.Object{Start: start}, Path: key, Value: written(value)}
	return possible(mapping.At, key, value, func(data []byte) ([]byte, error) { return fix.Apply(data, []manifest.Edit{edit}) })
}

// adding gives a way for each file that has written a key of the mapping. The one that wrote the mapping itself comes first.
func adding(mapping *origin.Value, key string, value *origin.Value) (ways []Edit) {
	if at := mapping.At.Source(); len(mapping.Map()) == 0 && isEditable(at) && !isTemplate(at.Text) {
		_, found := at.Find()
		return inMapping(found.Value, key, value)
	}
	home := cmp.Or(mapping.Key, mapping.Get("name").Holding(nil).Key).Source()
	siblings := inOrder(mapping)
	rank := func(sibling string) int {
		return slices.Index([]bool{sibling == "name", mapping.Get(sibling).Key.Source().Text == home.Text, true}, true)
	}
	slices.SortStableFunc(siblings, func(a, b string) int { return rank(a) - rank(b) })
	for _, sibling := range siblings {
		at := mapping.Get(sibling).Key.Source()
		if !isEditable(at) || slices.ContainsFunc(ways, func(way Edit) bool { return way.Text == at.Text }) {
			continue
		}
		if own := mappingWith(at, sibling); own != nil {
			ways = append(ways, inMapping(own, key, value)...)
		} else if strings.HasPrefix(string([]rune(string(at.Text.File().Line(at.Line)))[at.Column-1:]), sibling+":") {
			ways = append(ways, asLines(home, at, key, value)...)
		}
	}
	return ways
}

// asLines adds an entry to a template, or to YAML within a string. It goes right below the line that opens the
// mapping, where no condition of the template has begun yet.
func asLines(home, sibling origin.Spot, key string, value *origin.Value) []Edit {
	if home.Text != sibling.Text || !isEditable(home) || home.Line > sibling.Line {
		return nil
	}
	opening, _, _ := strings.Cut(string(home.Text.File().Line(home.Line)), " #")
	opening = strings.TrimSpace(opening)
	if !strings.HasSuffix(opening, ":") && (home.Column != sibling.Column || !strings.HasPrefix(opening, "- name:")) {
		return nil
	}
	at := origin.Spot{Text: home.Text, Line: home.Line, Column: math.MaxInt32}
	return possible(at, key, value, func(data []byte) ([]byte, error) {
		return fix.InsertEntry(data, home.Line, sibling.Column-1, key, written(value))
	})
}

// written is a value as a manifest.Edit takes it.
func written(v *origin.Value) any {
	if v == nil {
		return nil
	}
	switch data := v.Data.(type) {
	case nil:
		return manifest.Literal("null")
	case string:
		return data
	case origin.Map:
		mapping := manifest.Mapping{}
		for _, key := range inOrder(v) {
			mapping = append(mapping, key, written(data[key]))
		}
		return mapping
	case origin.List:
		items := []any{}
		for _, item := range data {
			items = append(items, written(item))
		}
		return items
	}
	return manifest.Literal(v.String())
}
