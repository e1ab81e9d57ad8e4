package document_test

import (
	"bytes"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
)

var corpus = flag.String("corpus", "", "also compare the fast paths with the library on the files of this `folder`")

var (
	everyFastPath = document.FastPaths{SkimFrom: 0, SplitFrom: 0, Plain: true}
	libraryAlone  = document.FastPaths{SkimFrom: math.MaxInt, SplitFrom: math.MaxInt}
)

// load goes all the way to objects, as what may be skipped depends on what is read from a tree.
func load(text string, fast document.FastPaths) *manifest.Set {
	inputs := []document.Input{{Name: "in.yaml", Data: []byte(text)}}
	return admission.Load(inputs, manifest.Options{Version: manifest.DefaultVersion, FastPaths: &fast})
}

func asItem(text string) string {
	return "- " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ") + "\n"
}

// fault is why the text is not valid YAML within the limits, or empty.
func fault(text string) (reasons string) {
	for _, doc := range document.NewFile("", []byte(text)).Documents() {
		if _, problem := doc.Parse(nil); problem != nil {
			reasons += problem.Reason
		}
	}
	return reasons
}

// differences also compares all that is loaded from valid YAML.
func differences(text string) string {
	if diff := document.NodeDifferences(text); diff != "" {
		return diff
	}
	fast := load(text, everyFastPath)
	if reasons := fault(text); strings.Contains(reasons, "the limit") && len(fast.Unread) == 0 {
		return "a limit is passed unnoticed"
	} else if reasons != "" {
		return ""
	}
	return cmp.Diff(load(text, libraryAlone), fast, cmp.AllowUnexported(manifest.Template{}, manifest.Extras{}, manifest.Container{}),
		cmp.Comparer(func(a, b *document.File) bool {
			return (a == nil) == (b == nil) && (a == nil || a.SecretCount() == b.SecretCount())
		}),
		cmp.Comparer(func(a, b manifest.Selector) bool { return a.String() == b.String() && a.Line == b.Line }))
}

// awkward are values that hide keys, close late, or mean something else than they seem to. %s is the indentation below their key.
var awkward = []string{
	"plain", "two words", "a:b", "a#b", "a # note", "-5", "--flag=x", "~", "", "'it''s'", `"quoted"`, `"a\"b"`, "'#'", `"k: v"`, "010", "*a", "&a x", "!!str 1",
	"{}", "[]", "[a, b]", "{a: b, c: [1, {d: e}]}", "[a:b, 'c']", "{a: b,}", "[a: b]", "{a}", "[ a , b ]", "[a b, -1]", "é", "a\u2028kind: Pod",
	"|\n%sa\n\n%s  b\n%s \n\n", "|-\n%sa\n # note\n%sb", "|\n\n%s a\n%sb", "|+\n%sa\n\n", "|", "\n%s- |-\n%s a\n%s- b",
	"|\n%skind: Deployment\n%s\"open", ">-\n%sfolded [\n\n%s# text", "|2\n%s x", "first\n%ssecond", "\n%s- a\n%s- b: c\n%s  d: e\n%s-", "\n%s- - x", "\n%snested",
	"\"open\nkind: ConfigMap\nmetadata:\n%sclosed\"", "'open\n- kind: Pod\n%sclosed'", "[\nkind: x,\n%s]", "\n%stemplate: {spec: {containers: [a]}}",
	"\n%s\"templ\\x61te\": {spec: {containers: [a]}}", "\n%sa: |\n%s  \"\n%sb: \"\nkind: Role\n%s\"", strings.Repeat("[", 210) + strings.Repeat("]", 210),
}

func object(t *rapid.T) string {
	value := func(below string) string {
		return strings.ReplaceAll(rapid.SampledFrom(awkward).Draw(t, "value"), "%s", below)
	}
	kind := rapid.SampledFrom([][2]string{
		{"v1", "ConfigMap"}, {"v1", `"ConfigMap"`}, {"apiextensions.k8s.io/v1", "CustomResourceDefinition"}, {"example.com/v1", "Widget"}, {"v1", "Secret"},
		{"apps/v1", "Deployment"}, {"apps/v1", "Deploymnt"}, {"argoproj.io/v1alpha1", "Rollout"}, {"v1", "Config\n  Map"},
	}).Draw(t, "kind")
	blocks := []string{"apiVersion: " + kind[0], "kind: " + kind[1], "metadata:\n  name: web"}
	for range rapid.IntRange(0, 3).Draw(t, "extras") {
		key := rapid.SampledFrom([]string{"data", "spec", "data:\n  file", "spec:\n  x", "metadata:\n  name", "kind", `"kind"`, "<<", "# kind", "items"}).Draw(t, "key")
		blocks = append(blocks, key+": "+value(strings.Repeat("  ", 1+strings.Count(key, "\n"))))
	}
	return strings.Join(rapid.Permutation(blocks).Draw(t, "order"), rapid.SampledFrom([]string{"\n", "\n", "\n\n# note\n"}).Draw(t, "gap")) + "\n"
}

// needsOnlyItsName picks objects that loading is sure to skim.
func needsOnlyItsName(o document.Outline, text []byte) bool {
	isSkipped := slices.Contains([]string{"ConfigMap", "Widget", "Rollout", "Deploymnt"}, o.Kind)
	return o.Kind == "CustomResourceDefinition" || isSkipped && !bytes.Contains(text, []byte("containers"))
}

func TestTheFastPathsReadAsTheLibraryDoes(t *testing.T) {
	var valid, skimmed, plain int
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			text := object(t)
			if rapid.Bool().Draw(t, "as a list") {
				// Lines that were at the margin stay there or move in, as either can be valid.
				moved := strings.NewReplacer("\nkind: ConfigMap\nmetadata:\n  closed", "\nkind: ConfigMap\n  closed", "\n- kind", "\n- kind", "\n", "\n  ")
				text = "apiVersion: v1\nitems:\n- " + strings.TrimSpace(moved.Replace(text)) + "\n" + asItem(object(t)) + "kind: List\n"
			}
			if diff := differences(text); diff != "" {
				t.Fatalf("%s\n%s", text, diff)
			}
			if doc := document.NewFile("", []byte(text)).Documents()[0]; fault(text) == "" {
				valid++
				if _, ok := doc.Skim(needsOnlyItsName); ok {
					skimmed++
				}
				if doc.IsPlain() {
					plain++
				}
			}
		}
	})
	if min(skimmed, plain) < valid/10 {
		t.Errorf("of %d valid inputs only %d were skimmed and %d read as plain, which shows little", valid, skimmed, plain)
	}
}

func TestThePlainReaderOnStrewnSigns(t *testing.T) {
	pieces := strings.Split(`a|b|a|1|: |: |:|- |- |-| |  |\n|\n|\n  |\n  |\n |\n    |\na: |\n- |#| #|"|'|"x"|''|[|]|{|}|,|, |{a: |[a|?|? |&|*|!|>|%|@|.|...|---|<<|~|=|\`, "|")
	pieces = append(pieces, "|", "|\n ", "|-\n  ", "|\n    a\n", `\"`, `\ `, "\\\n", "\\\n  ", `\t`, "\n\n  ", "a\n  ", " \n ")
	rapid.Check(t, func(t *rapid.T) {
		dice := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 2000 {
			text := []string{"a: ", "- ", "a:\n  ", "a: [", "a: {", `a: "`, "- '", "a:\n- b"}[dice.IntN(8)]
			for range dice.IntN(9) {
				text += strings.ReplaceAll(pieces[dice.IntN(len(pieces))], `\n`, "\n")
			}
			if diff := document.NodeDifferences(text); diff != "" {
				t.Fatalf("%q\n%s", text, diff)
			}
		}
	})
}

func TestTheFastPathsOnRealFiles(t *testing.T) {
	for _, pattern := range []string{"../../examples/*/*.yaml", "../../test/testdata/reports/*/*.yaml", "../../test/testdata/recordings/status-slow-s*/*.yaml", filepath.Join(*corpus, "*.yaml")} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			text, err := os.ReadFile(file)
			if diff := differences(string(text)); err != nil || diff != "" {
				t.Errorf("%s: %v%s", file, err, diff)
			}
		}
	}
}

func FuzzFastPaths(f *testing.F) {
	const web = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  replicas: 8\n  selector:\n    matchLabels: {app: web}\n" +
		"  template:\n    metadata:\n      labels: {app: web}\n    spec:\n      containers:\n        - name: web\n          image: web:1\n"
	f.Add(web)
	f.Add("apiVersion: v1\nkind: List\nitems:\n" + asItem(web) + "- apiVersion: v1\n  data:\n    a: |\n      b\n  kind: ConfigMap\n  metadata:\n    name: c\n")
	for _, value := range awkward {
		f.Add("apiVersion: v1\ndata: " + strings.ReplaceAll(value, "%s", "  ") + "\nkind: ConfigMap\nmetadata:\n  name: c\nspec: {}\n")
	}
	f.Fuzz(func(t *testing.T, text string) {
		if diff := differences(text); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestThePlainReaderTakesFoldedText(t *testing.T) {
	for _, text := range []string{
		"a: one\n  two - three\n  - four\nb: c\n",
		"- 'it''s \n\n  # no comment'\n- b\n",
		"a: \"one\\n\\\n  \\ two\n  \\\"three\\\"\" # comment\nb: c\n",
	} {
		if !document.NewFile("", []byte(text)).Documents()[0].IsPlain() {
			t.Errorf("%q is left to the library", text)
		}
		if diff := document.NodeDifferences(text); diff != "" {
			t.Errorf("%q\n%s", text, diff)
		}
	}
}
