package config

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// Start is a start time to store for one workload.
type Start struct {
	result.Object
	// Container is the main container, which an entry may also name.
	Container string
	Startup   string
	// SharesName is set if another namespace has such a workload, and NamesNamespace if a new entry is to say which.
	SharesName     bool
	NamesNamespace bool
}

// change gives an entry of workloads a start time, or puts a new entry before it. One past the last is the end.
type change struct {
	Start
	index int
	isNew bool
}

// WithStarts is a settings file in which some start times are in force. Comments and all other settings stay, which
// is verified by reading the result again. The text may be empty.
func WithStarts(data []byte, starts []Start, ruleIDs []string) ([]byte, error) {
	before := Parse(document.Input{Data: data}, ruleIDs)
	if len(before.Mistakes) > 0 {
		return nil, fmt.Errorf("line %d has a mistake: %s", before.Mistakes[0].Line, before.Mistakes[0].Reason)
	}
	var changes []change
	for _, start := range starts {
		c := before.placeFor(start)
		if c.isNew || !before.Workloads[c.index].Startup.is(start.Startup) {
			changes = append(changes, c)
		}
	}
	text := document.NewFile("", data).Text()
	if len(before.Workloads) > 0 && len(changes) == 0 {
		return data, nil
	}
	wanted := describe(before.with(changes))
	for _, edit := range []func([]byte, []change) []byte{editLines, editTree} {
		edited := edit(text, changes)
		after := Parse(document.Input{Data: edited}, ruleIDs)
		if edited == nil || len(after.Mistakes) > 0 || !slices.Equal(describe(after.Workloads), wanted) {
			continue
		}
		if bytes.Contains(data, []byte("\r\n")) {
			edited = bytes.ReplaceAll(edited, []byte("\n"), []byte("\r\n"))
		}
		return edited, nil
	}
	return nil, errors.New("its entries share values through anchors, so others would change too; run without --write, and copy the times by hand")
}

// placeFor finds the workload's own entry. As the first entry wins, a new one goes before any pattern that would hide it.
func (f File) placeFor(start Start) change {
	object := &manifest.Object{Kind: start.Kind, Namespace: start.Namespace, Name: start.Name}
	for i, entry := range f.Workloads {
		if !entry.Matches(object) || entry.Container != "" && entry.Container != start.Container {
			continue
		}
		isOwn := entry.Name == start.Name && (entry.Namespace == start.Namespace || entry.Namespace == "" && !start.SharesName)
		if isOwn || entry.Startup.Written {
			return change{Start: start, index: i, isNew: !isOwn}
		}
	}
	return change{Start: start, index: len(f.Workloads), isNew: true}
}

func (t Time) is(text string) bool {
	other, _ := ParseTime(text, document.Place{}) // the caller has made it
	return t.Written && t.Min == other.Min && t.Max == other.Max
}

// with is the entries as they should be after some changes.
func (f File) with(changes []change) []Workload {
	entries := slices.Clone(f.Workloads)
	inserted := make([][]Workload, len(entries)+1)
	for _, c := range changes {
		startup, _ := ParseTime(c.Startup, document.Flag("measured")) // the caller has made it
		if !c.isNew {
			entries[c.index].Startup = startup
			continue
		}
		entry := Workload{Match: Match{Kind: c.Kind, Namespace: c.namespace(), Name: c.Name}, Times: Times{Startup: startup}}
		inserted[c.index] = append(inserted[c.index], entry)
	}
	for i, entry := range entries {
		inserted[i] = append(inserted[i], entry)
	}
	return slices.Concat(inserted...)
}

func (s Start) namespace() string {
	if s.NamesNamespace {
		return s.Namespace
	}
	return ""
}

// describe is what each entry means, wherever it is written.
func describe(entries []Workload) []string {
	var meanings []string
	for _, e := range entries {
		times := fmt.Sprint(e.Startup.Written, e.Startup.Min, e.Startup.Max, e.Shutdown.Written, e.Shutdown.Min, e.Shutdown.Max)
		meanings = append(meanings, strings.Join([]string{e.Kind, e.Namespace, e.Name, e.Container, times}, "\n"))
	}
	return meanings
}
