package manifest_test

import (
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/manifest"
)

const (
	secret     = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\ndata:\n  key: hunter2 # hunter2\n"
	secretJSON = `{"apiVersion": "v1", "kind": "Secret", "data": {"key": "hunter2"}}`
	gateway    = "apiVersion: gateway.networking.k8s.io/v1\nkind: Gateway\nmetadata: {name: g} # ours\n" +
		"spec:\n  listeners:\n  - tls:\n      certificateRefs: [{kind: Secret, name: cert}]\n"
)

func shareable(text string) (string, []manifest.Withheld) {
	shared, withheld := manifest.Shareable([]byte(text), admission.HasField)
	return string(shared), withheld
}

func TestNoFormOfASecretIsShared(t *testing.T) {
	changed := func(from, to string) string { return strings.ReplaceAll(secret, from, to) + "---\n" + web }
	for name, text := range map[string]string{
		"a document":          secret + "---\n" + web,
		"in a List":           "apiVersion: v1\nitems:\n" + asItem(web) + asItem(secret) + "kind: List\n",
		"in a typed List":     web + "---\n{apiVersion: v1, kind: SecretList, items: [{data: {key: hunter2}}]}",
		"JSON":                secretJSON + webJSON,
		"a JSON List":         `{"apiVersion": "v1", "kind": "List", "items": [` + secretJSON + "," + webJSON + "]}",
		"a JSON array":        "[" + webJSON + "," + secretJSON + "]",
		"broken":              web + "---\n" + secret + "\tbroken\n",
		"no-break spaces":     changed(" ", "\u00a0"),
		"a mistyped key":      changed("kind", "knid"),
		"a mistyped kind":     changed("Secret", "Secert"),
		"both mistyped":       strings.Replace(changed("Secret", "Secrte"), "\ndata", "\ndta", 1),
		"a stray marker":      changed("\ndata:", "\n---\ndata:"),
		"a marker below data": changed("\ndata:", "\ndata:\n---"),
		"joined to the next":  secret + gateway + "---\n" + web,
		"commented out":       "# " + strings.ReplaceAll(secret, "\n", "\n# ") + "\n" + web,
		"commented out alone": "# " + strings.ReplaceAll(secret, "\n", "\n# ") + "\n---\n" + web,
		"in a command":        "$ kubectl create secret generic s --from-literal=key=hunter2\n$ cat web.yaml\n" + web,
		"in a fence":          "It fails:\n```yaml\n" + secret + "```\n```yaml\n" + web + "```\n",
		"in a string":         "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata:\n  s.json: '" + secretJSON + "'\n---\n" + web,
		"in a generator":      "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nsecretGenerator: [{literals: [key=hunter2]}]\n---\n" + web,
		"in values":           "database:\n  password: hunter2\n---\n" + web,
	} {
		shared, withheld := shareable(text)
		if set := load(shared); len(withheld) == 0 || strings.Contains(shared, "hunter2") || len(set.Workloads) != 1 || len(set.Unread) > 0 {
			t.Errorf("%s: withheld %v, leaving\n%s", name, withheld, shared)
		}
	}
}

func TestWhatOnlyMentionsASecretIsSharedAsItIs(t *testing.T) {
	for _, text := range []string{
		"# comment\r\n---\r\n" + web + "          envFrom: [{secretRef: {name: s}}]\n---\n{apiVersion: example.com/v1, kind: SecretStore}",
		gateway,
		"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata: {a: b}\n",
		"    livenessProbe:\n      httpGet: {port: 80}\n",
	} {
		if shared, withheld := shareable(text); len(withheld) > 0 || shared != text {
			t.Errorf("withheld %v, leaving\n%s", withheld, shared)
		}
	}
	const start = "apiVersion: v1\nkind: List\nitems:\n"
	shared, withheld := shareable(start + asItem(secret) + asItem(gateway))
	if shared != start+asItem(gateway) || len(withheld) != 1 || withheld[0] != (manifest.Withheld{Line: 4, What: "Secret s"}) {
		t.Errorf("withheld %v, leaving\n%s", withheld, shared)
	}
}
