package repository

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/rollcast/rollcast/internal/carry"
	"github.com/rollcast/rollcast/internal/fix"
	"github.com/rollcast/rollcast/internal/targets"
	"github.com/rollcast/rollcast/result"
)

// worse says how some target is worse off after an edit, if any is.
func (t *trial) worse(before, after *state, mends result.Severity) string {
	for _, was := range before.answers() {
		now := after.checks[was.unit.key()]
		switch {
		case was.document == nil:
			continue
		case now.document == nil || was.unit.target != nil && was.unit.target.Err == nil && now.unit.target.Err != nil || len(now.document.Unread) > len(was.document.Unread):
			return was.unit.name() + " would no longer render"
		case len(now.document.Workloads) != len(was.document.Workloads):
			return was.unit.name() + " would have other workloads"
		}
		if brought := fix.Brought(was.document.Findings, now.document.Findings, mends); len(brought) > 0 {
			return fmt.Sprintf("the edit would bring %s another %s: %s", was.unit.name(), brought[0].Severity, brought[0].Message)
		}
		for i, w := range was.document.Workloads {
			if harm := t.harm(was.unit.name(), w, now.document.Workloads[i]); harm != "" {
				return harm
			}
		}
	}
	return ""
}

// misfit says where an edit has an effect that was not meant, and that no finding would show.
func misfit(before, after *state, jobs []*job) string {
	for _, u := range before.repository.units {
		now := after.checks[u.key()]
		if u.target == nil || now.unit == nil || len(now.unit.files) != len(u.files) {
			continue
		}
		for i, file := range u.files {
			if bytes.Equal(file.Data, now.unit.files[i].Data) {
				continue
			}
			for _, changed := range carry.Between(u.texts[file.Name], now.unit.files[i].Data) {
				for _, j := range jobs {
					if why := j.Misfit(changed); why != "" && !u.onlyPassesOn(changed.Ref("")) {
						return why + " in " + u.name()
					}
				}
			}
		}
	}
	return ""
}

// onlyPassesOn reports whether an object may just be the way by which values reach another target.
func (u *unit) onlyPassesOn(o result.Object) bool {
	return slices.Contains([]string{"Application", "ApplicationSet", "Kustomization", "HelmRelease"}, o.Kind) ||
		o.Kind == "ConfigMap" && u.target.Object.Kind == "Kustomization"
}

// unseenUse names a target that reads an edited file and does not render, so that nothing is known of the effect.
func (s *state) unseenUse(edited map[string][]byte) string {
	for _, t := range s.repository.found.Targets {
		for _, path := range slices.Sorted(maps.Keys(edited)) {
			if t.Err != nil && len(t.Outputs) == 0 && t.Kind != targets.Helm && t.Reads(path) {
				return fmt.Sprintf("%s is also used by %s, which does not render", s.repository.tree.Name(path), t.Name)
			}
		}
	}
	return ""
}
