package cluster

import (
	"path"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

// folders says, of each folder in which plain manifests were found, whether it has workloads. One that has is
// a target of its own. One that has not, as in k8s/budgets beside k8s/deployments, serves those around it.
// It is nil if there is only one.
type folders map[string]bool

func findFolders(set *manifest.Set) folders {
	found := folders{}
	for _, o := range set.Modelled() {
		if folder, plain := folderOf(o); plain {
			found[folder] = false
		}
	}
	for _, w := range set.Workloads {
		if folder, plain := folderOf(&w.Object); plain {
			found[folder] = true
		}
	}
	if len(found) < 2 {
		return nil
	}
	return found
}

// folderOf leaves out what is given together on purpose: named files, dumps and Nodes.
func folderOf(o *manifest.Object) (string, bool) {
	file := o.At.File
	return file.Target.Path, file.Found && file.Target.Kind == document.PlainFiles && o.UID == "" && o.Kind != "Node"
}

// meet reports whether two objects can be deployed together.
func (f folders) meet(a, b *manifest.Object) bool {
	if f == nil {
		return true
	}
	folderA, plainA := folderOf(a)
	folderB, plainB := folderOf(b)
	return !plainA || !plainB || folderA == folderB || f.serves(a, folderA, b, folderB) || f.serves(b, folderB, a, folderA)
}

func (f folders) serves(o *manifest.Object, folder string, other *manifest.Object, otherFolder string) bool {
	if f[folder] {
		return false
	}
	if o.Kind == "ResourceQuota" { // it has no selector to show what it is meant for
		return o.Namespace != "" && o.Namespace == other.Namespace
	}
	above := path.Dir(folder)
	return above == "." || otherFolder == above || strings.HasPrefix(otherFolder, above+"/")
}

// nearbySelectors finds the objects that select another, and can be deployed with it. It passes over the folders
// with workloads of their own, as a fleet can have thousands with the same labels.
type nearbySelectors[T interface{ Meta() *manifest.Object }] struct {
	cluster   *Cluster
	selectors Selectors[T]
	// scopes has the empty one, and one for each of those folders.
	scopes []string
	known  map[string]bool
}

func newNearbySelectors[T interface{ Meta() *manifest.Object }](c *Cluster) *nearbySelectors[T] {
	return &nearbySelectors[T]{cluster: c, scopes: []string{""}, known: map[string]bool{"": true}}
}

// scopeOf is empty for an object that may meet those of any folder.
func (f folders) scopeOf(o *manifest.Object) string {
	if folder, plain := folderOf(o); plain && f[folder] {
		return folder + "\x00"
	}
	return ""
}

func (n *nearbySelectors[T]) add(item T, selector manifest.Selector) {
	scope := n.cluster.folders.scopeOf(item.Meta())
	if !n.known[scope] {
		n.known[scope] = true
		n.scopes = append(n.scopes, scope)
	}
	n.selectors.addIn(scope, item.Meta().Namespace, selector, item)
}

func (n *nearbySelectors[T]) matching(o *manifest.Object, labels map[string]string) []T {
	scopes := n.scopes
	if own := n.cluster.folders.scopeOf(o); own != "" {
		scopes = []string{"", own}
	}
	return joined(n.cluster, o, n.selectors.matchingIn(scopes, o.Namespace, labels))
}
