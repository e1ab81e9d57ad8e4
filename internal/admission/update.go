package admission

import (
	"slices"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

// Refusal is a field that an update changes, and that the API server lets nobody change.
type Refusal struct {
	// Field is its key in the spec.
	Field string
	// Was and Now are the first values in it that differ. One of them may not be Written.
	Was, Now manifest.Frozen
}

// Update is an object that is applied over an earlier version of itself.
type Update struct {
	Stored, Applied *manifest.Object
	// Abridged is set if either comes from a snapshot, which drops some fields and puts stand-ins for others.
	Abridged bool
}

// Updates pairs objects with their earlier versions. Of several with one name, each is paired with that of the
// same file, or else in their order, and with none if there are not as many on both sides.
func Updates(stored, applied *manifest.Set) (updates []Update) {
	earlier := byName(stored)
	later := byName(applied)
	for _, o := range applied.Modelled() {
		if o.Frozen == nil {
			continue
		}
		was := earlier[o.Ref()]
		now := later[o.Ref()]
		if inFile := sameFile(was, o); len(inFile) > 0 {
			was = inFile
			now = sameFile(now, o)
		}
		if len(was) != len(now) {
			continue
		}
		// An overlay shares the objects that it leaves alone.
		if old := was[slices.Index(now, o)]; old.Frozen != o.Frozen {
			updates = append(updates, Update{Stored: old, Applied: o, Abridged: stored.Snapshot != nil || applied.Snapshot != nil})
		}
	}
	return updates
}

func byName(set *manifest.Set) map[result.Object][]*manifest.Object {
	named := map[result.Object][]*manifest.Object{}
	for _, o := range set.Modelled() {
		if o.Frozen != nil {
			named[o.Ref()] = append(named[o.Ref()], o)
		}
	}
	return named
}

func sameFile(objects []*manifest.Object, as *manifest.Object) []*manifest.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o *manifest.Object) bool { return o.At.File.Name != as.At.File.Name })
}

// Refusals lists what the API server refuses of the update, whichever tool sends it. It models the Validate...Update
// functions of apps, batch and core. Whether the tool sends an update at all is for IsRecreated to say.
func (u Update) Refusals() (refusals []Refusal) {
	if u.Stored.Frozen == nil || u.Applied.Frozen == nil || !u.isOneObject() {
		return nil
	}
	was := *u.Stored.Frozen
	now := *u.Applied.Frozen
	if was.IsWrittenAs(now) { // as most are
		return nil
	}
	for _, field := range u.immutableFields(was, now) {
		if !was.Get(field).Written && !now.Get(field).Written {
			continue
		}
		c := comparison{Update: u, suspended: was.Get("suspend").Text == "true"}
		if refusal := c.differ(was, now, field); refusal != nil {
			refusal.Field = field
			refusals = append(refusals, *refusal)
		}
	}
	return refusals
}

// isOneObject is false where two objects only seem to share a name.
func (u Update) isOneObject() bool {
	o := u.Applied
	if o.HasGeneratedName() || document.HasPlaceholder(o.Name) || document.HasPlaceholder(o.Namespace) {
		return false
	}
	return o.UID == "" || o.UID == u.Stored.UID
}

func (u Update) immutableFields(was, now manifest.Frozen) (fields []string) {
	// Left out, these are filled in by the server or are invalid, so there is nothing to compare.
	for _, field := range []string{"selector", "storageClassName", "accessModes"} {
		if was.Get(field).Written && now.Get(field).Written {
			fields = append(fields, field)
		}
	}
	if setsAnotherAddress(was, now) {
		fields = append(fields, "clusterIP")
	}
	if !u.Abridged {
		fields = append(fields, "template")
	}
	return append(fields, "serviceName", "podManagementPolicy", "volumeClaimTemplates", "volumeMode")
}

// setsAnotherAddress is false for an address that is left out, as the Service then keeps the one it has.
func setsAnotherAddress(was, now manifest.Frozen) bool {
	for _, kind := range []manifest.Frozen{was.Get("type"), now.Get("type")} {
		if kind.Text == "ExternalName" || kind.Unknown {
			return false
		}
	}
	address := now.Get("clusterIP").Text
	return address == "None" || address != "" && was.Get("clusterIP").Text != ""
}

// IsRecreated reports whether the objects show that a deploy tool makes a new object, or sends none, in place of an update.
func (u Update) IsRecreated() bool {
	return u.Applied.IsHook() || u.IsForced() || u.MakesAnotherJob()
}

// IsForced reports whether the object asks its tool to recreate it when an update is refused.
func (u Update) IsForced() bool {
	o := u.Applied
	annotation := func(name string) string { return o.Annotations.Get(name).Value }
	const fluxForce = "kustomize.toolkit.fluxcd.io/force"
	switch {
	case o.HasSyncOption("Force=true") || o.Kind == manifest.Job && o.HasSyncOption("Replace=true"):
		return true
	case strings.EqualFold(annotation(fluxForce), "enabled") || strings.EqualFold(o.Labels[fluxForce], "enabled"):
		return true
	}
	return annotation("kapp.k14s.io/update-strategy") != ""
}

// MakesAnotherJob reports whether a Job of the same name is still a new one.
func (u Update) MakesAnotherJob() bool {
	o := u.Applied
	if o.Kind != manifest.Job {
		return false
	}
	// Without a cluster to ask, a Job that cleans up after itself is taken to be gone.
	hasExpired := u.Stored.UID == "" && u.Stored.Frozen != nil && u.Stored.Frozen.Get("ttlSecondsAfterFinished").Written
	// helm template always renders .Release.Revision as 1, where each upgrade gives a new name.
	mayHoldRevision := o.HelmSource != "" && slices.Contains(strings.Split(o.Name, "-"), "1")
	return hasExpired || mayHoldRevision
}
