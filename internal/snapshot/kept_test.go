package snapshot

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// withheld are the keys that decoders read and kept.yaml does not name.
var withheld = strings.Fields(`
	command args env value scheme
	generateName resourceVersion items patches patchesStrategicMerge path sops data stringData
	regarding note deprecatedCount backend
	kubeVersion takenAt omitted cause outside
	syncPolicy syncOptions automated ignoreDifferences jsonPointers jqPathExpressions managedFieldsManagers
	install upgrade timeout wait force prune healthChecks dependsOn remediation retries disableHooks disableWait disableWaitForJobs
	secret secretRef secretKeyRef configMap configMapRef configMapKeyRef projected sources envFrom valueFrom optional provisioner
	currentReplicas`)

// insideKeptFields are the keys below a field that is kept whole.
var insideKeptFields = strings.Fields(`
	key operator values effect matchLabels matchExpressions matchFields timeAdded
	podAffinity podAntiAffinity required nodeSelectorTerms labelSelector namespaces topologyKey matchLabelKeys mismatchLabelKeys
	maxSkew minDomains nodeAffinityPolicy nodeTaintsPolicy whenUnsatisfiable
	rollingUpdate maxSurge partition start action onExitCodes onPodConditions
	nodes reasons duration min max default defaultRequest maxLimitRequestRatio scopeName apiGroups operations scope
	Probe emptyDir hostPath`)

var (
	keysRead        = regexp.MustCompile(`\.Get\(([^()]*)\)`)
	annotationsRead = regexp.MustCompile(`(?i)annotations\.Get\(([^()]*)\)`)
	literal         = regexp.MustCompile(`"([^"]+)"`)
)

func literalsIn(t *testing.T, folder string, call *regexp.Regexp) map[string]string {
	found := map[string]string{}
	err := filepath.WalkDir(folder, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := os.ReadFile(name)
		for _, arguments := range call.FindAllSubmatch(source, -1) {
			for _, text := range literal.FindAllSubmatch(arguments[1], -1) {
				found[string(text[1])] = name
			}
		}
		return err
	})
	if err != nil || len(found) == 0 {
		t.Fatalf("found nothing in %s: %v", folder, err)
	}
	return found
}

// This goes by a key's name alone. The comparison of forecasts, on the recordings, also sees where it is.
func TestEveryKeyThatADecoderReadsIsDecidedOn(t *testing.T) {
	rules := regexp.MustCompile(`#.*`).ReplaceAll(keptText, nil)
	named := slices.Concat(regexp.MustCompile(`\w+`).FindAllString(string(rules), -1), withheld, insideKeptFields)
	for key, file := range literalsIn(t, "../manifest", keysRead) {
		if !slices.Contains(named, key) && !strings.Contains(key, "/") {
			t.Errorf("%s reads %s: add it to kept.yaml, or to a list in this test", file, key)
		}
	}
}

func TestEveryAnnotationThatIsReadIsKept(t *testing.T) {
	var k kept
	if err := yaml.Unmarshal(keptText, &k); err != nil {
		t.Fatal(err)
	}
	for name, file := range literalsIn(t, "..", annotationsRead) {
		matches := func(glob string) bool {
			ok, _ := path.Match(glob, name)
			return ok
		}
		onlyInFiles := []string{"helm.sh/hook", "helm.sh/resource-policy", "autoscaling.alpha.kubernetes.io/metrics",
			"storageclass.kubernetes.io/is-default-class"}
		if !slices.ContainsFunc(k.Annotations, matches) && !slices.Contains(onlyInFiles, name) {
			t.Errorf("%s reads the annotation %s: add it to kept.yaml", file, name)
		}
	}
}
