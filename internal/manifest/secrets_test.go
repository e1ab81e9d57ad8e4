package manifest_test

import (
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/manifest"
)

func TestWithoutSecrets(t *testing.T) {
	const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\ndata: {key: hunter2} # hunter2\n"
	const secretJSON = `{"apiVersion": "v1", "kind": "Secret", "data": {"key": "hunter2"}}`
	for name, text := range map[string]string{
		"a document":  secret + "---\n" + web,
		"in a List":   "apiVersion: v1\nkind: List\nitems:\n" + asItem(secret) + asItem(web),
		"a typed one": web + "---\n{apiVersion: v1, kind: SecretList, items: [{data: {key: hunter2}}]}",
		"JSON":        secretJSON + webJSON,
		"a JSON List": `{"apiVersion": "v1", "kind": "List", "items": [` + secretJSON + "," + webJSON + "]}",
		"broken":      web + "---\n" + secret + "\tbroken\n",
	} {
		shared, removed := manifest.WithoutSecrets([]byte(text))
		if set := load(string(shared)); removed != 1 || strings.Contains(string(shared), "hunter2") || len(set.Workloads) != 1 || len(set.Unread) > 0 {
			t.Errorf("%s: %d removed, leaving\n%s", name, removed, shared)
		}
	}
	clean := "# comment\r\n---\r\n" + web + "          envFrom: [{secretRef: {name: s}}]\n---\n{apiVersion: example.com/v1, kind: SecretStore}"
	if shared, removed := manifest.WithoutSecrets([]byte(clean)); removed != 0 || string(shared) != clean {
		t.Errorf("a file without a Secret became\n%s", shared)
	}
}

func TestASecretJoinedToTheNextObjectIsLeftOut(t *testing.T) {
	if kept, removed := manifest.WithoutSecrets([]byte("apiVersion: v1\nkind: Secret\nmetadata: {name: s}\ndata: {key: hunter2}\n" + web)); removed != 1 || strings.Contains(string(kept), "hunter2") {
		t.Errorf("removed %d, and kept:\n%s", removed, kept)
	}
}
