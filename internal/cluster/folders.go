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
