package repository

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/forecast"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/targets"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// headerOf joins those of some answers, whose positions must not have been traced yet.
func headerOf[T any](r *Repository, answers []answer[T], of func(*T) result.Header) result.Header {
	h := result.Header{
		SchemaVersion: result.SchemaVersion, KubeVersion: r.search.Version.String(),
		Targets: []result.Target{}, Unread: []result.Unread{}, NotAnalysed: []result.NotAnalysed{},
	}
	var assumptions [][]string
	for i, a := range answers {
		own := r.withoutFollowed(of(a.document))
		if i == 0 {
			h.KubeVersion = own.KubeVersion
			h.Input = result.Input{Config: own.Input.Config, Cluster: own.Input.Cluster, Omitted: own.Input.Omitted}
		}
		h.Input.Files += own.Input.Files
		h.Input.Objects += own.Input.Objects
		h.Input.Unrelated += own.Input.Unrelated
		h.Input.NotKubernetes += own.Input.NotKubernetes
		h.Input.Partial += own.Input.Partial
		h.Coverage.Forecast += own.Coverage.Forecast
		h.Coverage.NotAnalysed += own.Coverage.NotAnalysed
		h.Targets = appendNew(h.Targets, own.Targets...)
		for _, left := range own.NotAnalysed {
			left.Position = r.position(left.Position)
			h.NotAnalysed = append(h.NotAnalysed, left)
		}
		for _, unread := range own.Unread {
			// A folder of settings beside a chart is no mistake.
			if !manifest.HoldsNoObjects(unread) || len(r.found.Targets) == 0 || r.isNamedFile(unread.File) {
				h.Unread = appendNew(h.Unread, r.tracedUnread(unread))
			}
		}
		assumptions = append(assumptions, own.Assumptions)
	}
	h.Assumptions = forecast.JoinAssumptions(assumptions)
	r.traceAll(&h.Assumptions)
	h.Targets = slices.DeleteFunc(h.Targets, r.onlyLeadsOn)
	r.addTargets(&h)
	return h
}

func appendNew[T comparable](list []T, more ...T) []T {
	known := len(list)
	for _, item := range more {
		if !slices.Contains(list[:known], item) {
			list = append(list, item)
		}
	}
	return list
}

func (r *Repository) isNamedFile(name string) bool {
	return slices.ContainsFunc(r.found.Plain, func(file targets.PlainFile) bool { return file.Name == name && !file.InFolder })
}

// withoutFollowed drops the Argo CD and Flux objects that the library could only name. Each has become a target.
func (r *Repository) withoutFollowed(h result.Header) result.Header {
	before := len(h.NotAnalysed)
	h.NotAnalysed = slices.DeleteFunc(slices.Clone(h.NotAnalysed), func(left result.NotAnalysed) bool {
		return slices.ContainsFunc(r.found.Followed[left.File], func(o result.Object) bool { return o.Kind == left.Kind && o.Name == left.Name })
	})
	h.Coverage.NotAnalysed -= before - len(h.NotAnalysed)
	return h
}

// onlyLeadsOn reports whether a folder has nothing but the objects that became targets.
func (r *Repository) onlyLeadsOn(folder result.Target) bool {
	if folder.Kind != document.PlainFiles || len(r.found.Followed) == 0 {
		return false
	}
	var files []rollcast.File
	followed := 0
	for _, file := range r.found.Plain {
		if file.Target == folder {
			files = append(files, file.File)
			followed += len(r.found.Followed[file.Name])
		}
	}
	if followed == 0 {
		return false
	}
	set := setOf(files...)
	return len(set.Modelled())+len(set.Unread) == 0 && len(set.Others) == followed
}

// addTargets lists every target, and names each that failed or rests on values which are not to be seen.
func (r *Repository) addTargets(h *result.Header) {
	const mostNamed = 4
	var lacking, placeholders []string
	for _, t := range r.found.Targets {
		h.Targets = appendNew(h.Targets, t.Target)
		if t.Err == nil {
			lacking = appendNew(lacking, t.Lacks...)
			placeholders = appendNew(placeholders, t.Placeholders...)
			continue
		}
		reason, remedy := t.Failure()
		at := r.anchorOf(t)
		h.Coverage.NotAnalysed++
		if isUnread(t) {
			h.Unread = appendNew(h.Unread, result.Unread{File: at.File, Reason: reason, Remedy: remedy})
		} else {
			h.NotAnalysed = append(h.NotAnalysed, result.NotAnalysed{Object: t.Object, Position: at, Reason: reason, Remedy: remedy, Target: t.Name})
		}
	}
	if len(placeholders) > 0 {
		h.Assumptions = append(h.Assumptions, fmt.Sprintf("Charts are rendered with these values still unknown, and no finding rests on one: %s.",
			words.List(placeholders, 2*mostNamed)))
	}
	if len(lacking) > 0 {
		h.Assumptions = append(h.Assumptions, fmt.Sprintf("Values from %s are encrypted or not in the repository, so the defaults stand in for them.",
			words.List(lacking, mostNamed)))
	}
}

// isUnread reports whether a target that was asked for by name has failed, and not only for want of --fetch.
func isUnread(t *targets.Target) bool { return t.Err != nil && t.Named && !t.IsRemote() }

func (r *Repository) hasUnreadTarget() bool { return slices.ContainsFunc(r.found.Targets, isUnread) }

// noMatch words the error that no target has what was asked about, with the names of them all.
func (r *Repository) noMatch(first error) error {
	if len(r.units) > 1 {
		if _, err := r.load(r.together()[0]); err != nil {
			first = err
		}
	}
	failed := slices.DeleteFunc(slices.Clone(r.found.Targets), func(t *targets.Target) bool { return t.Err == nil })
	if len(failed) == 0 {
		return first
	}
	return fmt.Errorf("%w\n%s did not render; `rollcast targets %s` says why", first, words.Count(len(failed), "target"), strings.Join(r.search.Paths, " "))
}
