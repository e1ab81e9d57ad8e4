package cluster

import (
	"strings"

	"github.com/rollcast/rollcast/internal/manifest"
)

// ProviderOwned reports whether the cluster's provider or distribution installs the workload, so that it is not the user's to edit.
// The namespace does not tell, as users install into kube-system too. What is written in a manifest is the user's, whatever its labels.
func (w *Workload) ProviderOwned() bool {
	if w.UID == "" || w.Applied {
		return false
	}
	return providerMarks(w.Labels, w.Annotations) || providerMarks(w.Template.Labels.Value, w.Template.Annotations)
}

// ProviderOwns is ProviderOwned for an object of any kind.
func ProviderOwns(o *manifest.Object) bool {
	return o.UID != "" && providerMarks(o.Labels, o.Annotations)
}

func providerMarks(labels map[string]string, annotations manifest.Annotations) bool {
	return labels["kubernetes.azure.com/managedby"] == "aks" ||
		labels["eks.amazonaws.com/component"] != "" ||
		labels["addonmanager.kubernetes.io/mode"] == "Reconcile" || // EnsureExists leaves edits alone
		annotations.Get("components.gke.io/component-name").Value != "" ||
		strings.HasPrefix(annotations.Get("objectset.rio.cattle.io/owner-gvk").Value, "k3s.cattle.io/") // k3s rewrites its add-ons at each start
}
