package manifest

import (
	"slices"
	"strconv"
	"strings"
)

// The annotations by which Helm and Argo CD order a release.
const (
	HelmHook        = "helm.sh/hook"
	HelmHookWeight  = "helm.sh/hook-weight"
	ArgoHook        = "argocd.argoproj.io/hook"
	ArgoSyncWave    = "argocd.argoproj.io/sync-wave"
	ArgoSyncOptions = "argocd.argoproj.io/sync-options"
)

// ordersRelease is true of the annotations that are kept of a kind that is not modelled.
func ordersRelease(a Annotation) bool {
	return slices.Contains([]string{HelmHook, HelmHookWeight, ArgoHook, ArgoSyncWave, ArgoSyncOptions}, a.Name)
}

// Items reads an annotation that is a list with commas.
func (a Annotations) Items(name string) (items []string) {
	for item := range strings.SplitSeq(a.Get(name).Value, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

// HelmEvents lists the events for which Helm runs the object as a hook. Helm takes them in any case.
func (o *Object) HelmEvents() []string {
	events := o.Annotations.Items(HelmHook)
	for i, event := range events {
		events[i] = strings.ToLower(event)
	}
	return events
}

// IsHook reports whether Helm or Argo CD runs it as one.
func (o *Object) IsHook() bool {
	return o.Annotations.Get(HelmHook).Value != "" || o.Annotations.Get(ArgoHook).Value != ""
}

// RunsBeforeInstall reports whether it is a hook that runs before a first install.
func (o *Object) RunsBeforeInstall() bool { return o.runsAt("pre-install", "PreSync") }

// RunsAfterInstall is false for a hook that also runs before.
func (o *Object) RunsAfterInstall() bool {
	return o.runsAt("post-install", "PostSync") && !o.RunsBeforeInstall()
}

func (o *Object) runsAt(helmEvent, argoPhase string) bool {
	return slices.Contains(o.HelmEvents(), helmEvent) || slices.Contains(o.Annotations.Items(ArgoHook), argoPhase)
}

// HookWeight is 0 for anything but a whole number, as in Helm.
func (o *Object) HookWeight() int {
	weight, _ := strconv.Atoi(o.Annotations.Get(HelmHookWeight).Value)
	return weight
}

// SyncWave is Argo CD's, which falls back on Helm's weight.
func (o *Object) SyncWave() int {
	if wave, err := strconv.Atoi(o.Annotations.Get(ArgoSyncWave).Value); err == nil {
		return wave
	}
	return o.HookWeight()
}

// HasSyncOption reports whether the object has one such as Prune=false.
func (o *Object) HasSyncOption(option string) bool {
	return slices.Contains(o.Annotations.Items(ArgoSyncOptions), option)
}

// HasGeneratedName reports whether each apply makes another object.
func (o *Object) HasGeneratedName() bool { return o.At.Key() == "generateName" }
