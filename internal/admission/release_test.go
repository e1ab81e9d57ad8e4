package admission

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

func inputs(text string) []document.Input {
	return []document.Input{{Name: "in.yaml", Data: []byte(text)}}
}

// verdict is a letter of fixture.Feature's.
func verdict(t *testing.T, text, release string) string {
	t.Helper()
	version, err := manifest.ParseVersion(release)
	if err != nil {
		t.Fatal(err)
	}
	object := Load(inputs(text), manifest.Options{Version: version}).Modelled()[0]
	switch {
	case object.Rejection() != nil:
		return "r"
	case len(object.Problems) == 0:
		return "."
	case object.Problems[0].Verdict == manifest.Unknown:
		return "u"
	}
	return "d"
}

func TestEachReleaseTakesItsOwnFields(t *testing.T) {
	for _, feature := range fixture.Features() {
		var got strings.Builder
		for minor := manifest.OldestMinor; minor <= manifest.NewestMinor; minor++ {
			got.WriteString(verdict(t, feature.Manifest, fmt.Sprint("1.", minor)))
		}
		if got.String() != feature.Verdicts {
			t.Errorf("%s: got %s, want %s", feature.Key, &got, feature.Verdicts)
		}
		if got := verdict(t, feature.Manifest, "1.40"); !strings.HasSuffix(feature.Verdicts, got) {
			t.Errorf("%s: a later release gives %s, and not what the newest does", feature.Key, got)
		}
	}
}

func TestPatchesAndOlderReleases(t *testing.T) {
	paced := fixture.Workload{Kind: "StatefulSet", Spec: "updateStrategy: {rollingUpdate: {maxUnavailable: 2}}"}.String()
	sidecar := fixture.Workload{Pod: "initContainers: [{name: proxy, restartPolicy: Always}]"}.String()
	counted := fixture.Workload{}.String()
	counted = strings.Replace(counted, "kind: Deployment", "kind: Deployment, status: {terminatingReplicas: 0}", 1)
	for _, c := range []struct{ text, release, want string }{
		{paced, "1.35.0", "."}, {paced, "v1.35.3", "."}, {paced, "1.35.4", "d"}, {paced, "1.35", "d"}, {paced, "v1.37.1-eks-4096722", "."},
		{sidecar, "1.28", "d"},
		{counted, "1.32", "u"}, {counted, "1.34", "d"}, {counted, "1.35", "."},
	} {
		if got := verdict(t, c.text, c.release); got != c.want {
			t.Errorf("on %s got %s, want %s:\n%s", c.release, got, c.want, c.text)
		}
	}
}

func TestFeaturesNameFieldsOfTheSchema(t *testing.T) {
	for typ, features := range featuresOf() {
		for key, feature := range features {
			if schema()[typ][key] == "" && feature.Gone == 0 && !strings.HasSuffix(typ, "Status") {
				t.Errorf("there is no %s.%s", typ, key)
			}
		}
	}
}

func TestTheNewestNodeGivesTheRelease(t *testing.T) {
	node := func(name, version string) string {
		return fixture.Object("v1", "Node", "uid: u, name: "+name, "status: {nodeInfo: {kubeletVersion: "+version+"}}")
	}
	nodes := node("a", "v1.34.9") + node("b", "v1.35.2+k3s1") + node("c", "v1.35.1") + node("d", "hidden")
	for _, meta := range []string{"", "uid: u"} {
		set, version := LoadForNodes(inputs(nodes+fixture.Workload{Kind: "StatefulSet", Meta: meta}.String()), manifest.Options{Version: manifest.DefaultVersion})
		if version.String() != "1.35.2" || !set.Workloads[0].UnavailableGate {
			t.Errorf("with %q: read for %s, with the gate %t", meta, version, set.Workloads[0].UnavailableGate)
		}
	}
}

func TestADumpInAnotherFolderGivesNoRelease(t *testing.T) {
	in := func(folder, text string) document.Input {
		return document.Input{Name: folder + "/in.yaml", Data: []byte(text), Found: true, Target: result.Target{Name: folder, Kind: document.PlainFiles}}
	}
	dump := in("old", fixture.Object("v1", "Node", "name: a", "status: {nodeInfo: {kubeletVersion: v1.23.5}}"))
	for folder, want := range map[string]string{"old": "1.23.5", "deploy": "1.34"} {
		_, version := LoadForNodes([]document.Input{dump, in(folder, fixture.Workload{}.String())}, manifest.Options{Version: manifest.DefaultVersion})
		if version.String() != want {
			t.Errorf("with manifests in %s: got %s, want %s", folder, version, want)
		}
	}
}
