// Package config reads what a manifest cannot say, from .rollcast.yaml and from annotations:
// the application's own times, the rules to ignore, and the targets.
package config

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// FileName is the name that the settings are looked for under.
const FileName = ".rollcast.yaml"

// version is the newest format. A file that names none is of version 1.
const version = "1"

// File is a settings file. The zero value says nothing.
type File struct {
	Name      string
	Workloads []Workload
	Ignores   []Ignore
	// Excludes and the paths of Targets count from the file's folder.
	Excludes []string
	Targets  []Target
	Mistakes []document.Unread
}

// Match picks objects. Each part is a glob, and an empty one matches all.
type Match struct {
	At                    document.Place
	Kind, Namespace, Name string
}

// Workload gives the times of one container of the matching workloads.
type Workload struct {
	Match
	// Container is empty for the main container.
	Container string
	Times
	Work Work
}

// Ignore silences a rule for the matching objects.
type Ignore struct {
	Match
	Rule, Reason string
}

// Matches reports whether the entry is about an object. One without a namespace is in "default".
func (m Match) Matches(o *manifest.Object) bool {
	matches := func(pattern, text string) bool {
		ok, _ := path.Match(pattern, text) // patterns are checked when read
		return ok || pattern == ""
	}
	return matches(strings.ToLower(m.Kind), strings.ToLower(o.Kind)) && matches(m.Name, o.Name) &&
		(matches(m.Namespace, o.Namespace) || o.Namespace == "" && matches(m.Namespace, "default"))
}

// Parse reads a settings file. It reports every mistake, and leaves out the entries that have one.
func Parse(input document.Input, ruleIDs []string) File {
	root, problem := document.ParseValue(input)
	if problem != nil {
		return File{Name: input.Name, Mistakes: []document.Unread{*problem}}
	}
	r := reader{ruleIDs: ruleIDs}
	top := r.mapping(root, "version", "workloads", "ignore", "exclude", "targets")
	if written := r.text(top, "version"); written.Written && written.Value != version {
		r.fail(written.Place, fmt.Sprintf("this release reads version %s of the settings, not %q", version, written.Value),
			"upgrade rollcast, or write version: "+version)
		return File{Name: input.Name, Mistakes: r.mistakes[len(r.mistakes)-1:]}
	}
	file := File{
		Name: input.Name, Workloads: sound(&r, r.list(top, "workloads"), r.workload), Ignores: sound(&r, r.list(top, "ignore"), r.ignore),
		Excludes: sound(&r, r.list(top, "exclude"), r.exclude), Targets: sound(&r, r.list(top, "targets"), r.target),
	}
	file.Mistakes = r.mistakes
	return file
}

// sound keeps the entries that are read without a mistake: one with a mistyped name would match everything.
func sound[T any](r *reader, items []document.Value, read func(document.Value) T) []T {
	var entries []T
	for _, item := range items {
		known := len(r.mistakes)
		if entry := read(item); len(r.mistakes) == known {
			entries = append(entries, entry)
		}
	}
	return entries
}

type reader struct {
	ruleIDs  []string
	mistakes []document.Unread
}

type mapping map[string]document.Value

func (r *reader) fail(at document.Place, reason, remedy string) {
	r.mistakes = append(r.mistakes, document.UnreadAt(at, reason, remedy))
}

func (r *reader) workload(item document.Value) Workload {
	fields := r.mapping(item, slices.Concat([]string{"kind", "namespace", "name", "container"}, TimeNames, []string{"runtime", "needs"})...)
	w := Workload{Match: r.match(item, fields), Container: r.text(fields, "container").Value}
	for i, time := range w.Each() {
		*time = r.time(fields, TimeNames[i])
	}
	w.Work = r.work(fields)
	return w
}

func (r *reader) work(fields mapping) (work Work) {
	if text := r.text(fields, "runtime"); text.Written {
		var err error
		work.Runtime, err = ParseRuntime(text.Value, text.Place)
		if err != nil {
			r.fail(text.Place, "runtime: "+err.Error(), runtimeRemedy)
		}
	}
	needs, isList := fields["needs"].Items()
	if !isList {
		needs = []document.Value{fields["needs"]}
	}
	for _, need := range needs {
		text := r.text(mapping{"needs": need}, "needs")
		work.Needs = append(work.Needs, ParseNeeds(text.Value, text.Place)...)
	}
	return work
}

func (r *reader) ignore(item document.Value) Ignore {
	known := len(r.mistakes)
	fields := r.mapping(item, "rule", "kind", "namespace", "name", "reason")
	rule := r.text(fields, "rule")
	reason := r.text(fields, "reason")
	switch {
	case len(r.mistakes) > known: // a mistyped key explains what is missing
	case !rule.Written:
		r.fail(item.Place(), "the ignore entry names no rule", "add rule: and its id")
	case !slices.Contains(r.ruleIDs, rule.Value):
		problem, remedy := UnknownRule(rule.Value, r.ruleIDs)
		r.fail(rule.Place, problem, remedy)
	case strings.TrimSpace(reason.Value) == "":
		r.fail(item.Place(), "ignoring "+rule.Value+" needs a reason", "add reason: and say why it is acceptable")
	}
	return Ignore{Match: r.match(item, fields), Rule: rule.Value, Reason: reason.Value}
}

func (r *reader) match(item document.Value, fields mapping) Match {
	glob := func(key string) string {
		pattern := r.text(fields, key)
		if _, err := path.Match(pattern.Value, ""); err != nil {
			r.fail(pattern.Place, fmt.Sprintf("%q is not a valid glob", pattern.Value), "use * and ?, and close each [")
		}
		return pattern.Value
	}
	return Match{At: item.Place(), Kind: glob("kind"), Namespace: glob("namespace"), Name: glob("name")}
}

func (r *reader) mapping(value document.Value, keys ...string) mapping {
	entries, ok := value.Entries()
	if !ok {
		r.fail(value.Place(), "a mapping is expected here", "its keys are "+words.List(keys, len(keys)))
	}
	fields := mapping{}
	for _, entry := range entries {
		if !slices.Contains(keys, entry.Key.Value) {
			r.fail(entry.Key.Place, fmt.Sprintf("there is no key %q here", entry.Key.Value), words.Suggest(entry.Key.Value, keys))
		}
		fields[entry.Key.Value] = entry.Value
	}
	return fields
}

func (r *reader) list(fields mapping, key string) []document.Value {
	items, ok := fields[key].Items()
	if !ok {
		r.fail(fields[key].Place(), key+" must be a list", `start each entry with "- "`)
	}
	return items
}

func (r *reader) text(fields mapping, key string) document.Field[string] {
	value, written := fields[key]
	if !written {
		return document.Field[string]{}
	}
	text, ok := value.Text()
	if !ok {
		r.fail(value.Place(), key+" must be a single value", "write one entry for each")
		return document.Field[string]{}
	}
	return document.Field[string]{Value: text, Place: value.Place()}
}

func (r *reader) time(fields mapping, key string) Time {
	text := r.text(fields, key)
	if !text.Written {
		return Time{}
	}
	parsed, err := ParseTime(text.Value, text.Place)
	if err != nil {
		r.fail(text.Place, key+": "+err.Error(), timeRemedy)
	}
	return parsed
}
