package repository

import (
	"errors"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/origin"
	"github.com/rollcast/rollcast/internal/targets"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// rendered finds the text that a result names, if a target has rendered it.
func (r *Repository) rendered(name string) (*origin.Text, *targets.Target) {
	if owner := r.owners[name]; owner != nil {
		return owner.texts[name], owner.target
	}
	return nil, nil
}

// sourceOf follows a position in a rendered text back as far as that is certain. The field is the one that it stands for.
func sourceOf(text *origin.Text, at result.Position, field string) origin.Spot {
	spot := origin.Spot{Text: text, Line: at.Line, Column: at.Column}
	root, found := spot.Find()
	if found.Value == nil || len(found.Steps) == 0 { // such as a key that a later one overwrites
		spot.Width = len(field) - strings.LastIndexByte(field, '.') - 1
		return spot.Source()
	}
	above := found.Steps[:len(found.Steps)-1]
	last := found.Steps[len(found.Steps)-1]
	// An item of a list goes by its first key. A tool that sorts the keys makes that any, so its name stands for it.
	if name := root.Get(above...).Get("name"); found.IsKey && name != nil && strings.HasSuffix(origin.PathOf(above), "]") &&
		!strings.HasPrefix(field, origin.PathOf(found.Steps)) {
		return keySource(name, "name")
	}
	key := keySource(found.Value, last)
	for _, item := range found.Value.List() { // of a command, the word that is set elsewhere
		if from := item.At.Source(); last == "command" && from.Known() && !from.Computed && from.Text != key.Text {
			return from
		}
	}
	if found.IsKey {
		return key
	}
	value := found.Value.At.Source()
	// A name is mostly put together, and is not what a finding is about, so the line that has the field says more.
	isName := strings.HasSuffix(strings.ToLower(last), "name")
	if isOnKeysLine := value.Text == key.Text && value.Line == key.Line; key.Known() && !isOnKeysLine && (isName || !value.Known()) {
		return key
	}
	return value
}

// keySource has no line unless the key is written there, or the line is known to stand for it.
func keySource(v *origin.Value, key string) origin.Spot {
	at := v.Key.Source()
	if at.Known() && !at.Computed && !strings.Contains(string(at.Text.File().Line(at.Line)), key) {
		at.Line = 0
	}
	return at
}

func isOwn(at origin.Spot) bool {
	return at.Text != nil && !at.Text.Foreign && at.Text.Trace == nil && at.Text.Data != nil
}

func positionOf(at origin.Spot) result.Position {
	return result.Position{File: at.Text.Name, Line: at.Line, Column: at.Column}
}

// anchorOf is where a target is declared.
func (r *Repository) anchorOf(t *targets.Target) result.Position {
	if at := t.At.Source(); at.Text != nil && at.Text.Path != "" || isOwn(at) {
		return positionOf(at)
	}
	return result.Position{File: r.tree.Prefix() + t.Path}
}

// position moves one in a rendered text to its origin, and one in someone else's chart to where that is installed.
func (r *Repository) position(at result.Position) result.Position {
	return r.fieldPosition(at, "")
}

func (r *Repository) fieldPosition(at result.Position, field string) result.Position {
	text, t := r.rendered(at.File)
	if text == nil {
		return at
	}
	switch from := sourceOf(text, at, field); {
	case isOwn(from):
		return positionOf(from)
	case from.Text != nil && from.Text.Foreign:
		return r.anchorOf(t)
	}
	return result.Position{File: r.anchorOf(t).File}
}

// linePosition has only a line to go by, so it takes the first key or value on it.
func (r *Repository) linePosition(text *origin.Text, number int) result.Position {
	line := string(text.File().Line(number))
	return r.position(result.Position{File: text.Name, Line: number, Column: len(line) - len(strings.TrimLeft(line, " -")) + 1})
}

// tracedText moves the places that a sentence names.
func (r *Repository) tracedText(sentence string) string {
	if !strings.Contains(sentence, words.Rendered+":") { // spares most sentences the search for every name
		return sentence
	}
	for name, owner := range r.owners {
		sentence = regexp.MustCompile(`(^|[ (])`+regexp.QuoteMeta(name)+`:\d+`).ReplaceAllStringFunc(sentence, func(place string) string {
			lead, line, _ := strings.Cut(place, name+":")
			number, _ := strconv.Atoi(line)
			at := r.linePosition(owner.texts[name], number)
			return lead + strings.TrimSuffix(at.File+":"+strconv.Itoa(at.Line), ":0")
		})
	}
	return sentence
}

// tracedError leaves an error as it is unless it names such a place.
func (r *Repository) tracedError(err error) error {
	traced := r.tracedText(err.Error())
	if traced == err.Error() {
		return err
	}
	return errors.New(traced)
}

func (r *Repository) tracedUnread(unread result.Unread) result.Unread {
	text, _ := r.rendered(unread.File)
	if text == nil {
		return unread
	}
	at := r.linePosition(text, unread.Line)
	unread.Reason = "as " + strings.TrimSuffix(unread.File, words.Rendered) + " renders it, " + unread.Reason
	unread.File = at.File
	unread.Line = at.Line
	return unread
}

// traceAll moves every position of a result. It must not hold findings, whose labels need more.
func (r *Repository) traceAll(document any) {
	if len(r.owners) > 0 {
		r.traceValue(reflect.ValueOf(document), map[result.Position]result.Position{})
	}
}

func (r *Repository) traceValue(v reflect.Value, known map[result.Position]result.Position) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			r.traceValue(v.Elem(), known)
		}
	case reflect.String:
		v.SetString(r.tracedText(v.String()))
	case reflect.Slice:
		for i := range v.Len() {
			r.traceValue(v.Index(i), known)
		}
	case reflect.Struct:
		switch typed := v.Addr().Interface().(type) {
		case *result.Field:
			typed.Position = r.fieldPosition(typed.Position, typed.Path)
		case *result.Position:
			if _, isKnown := known[*typed]; !isKnown {
				known[*typed] = r.position(*typed)
			}
			*typed = known[*typed]
		default:
			for i := range v.NumField() {
				if v.Type().Field(i).IsExported() {
					r.traceValue(v.Field(i), known)
				}
			}
		}
	}
}
