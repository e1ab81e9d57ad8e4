package manifest

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"
)

var corpus = flag.String("corpus", "", "also compare the fast paths with the library on the files of this `folder`")

var (
	everyFastPath = Options{Version: DefaultVersion, skimFrom: 0, splitFrom: 0}
	libraryAlone  = Options{Version: DefaultVersion, skimFrom: math.MaxInt, splitFrom: math.MaxInt, libraryOnly: true}
)

// fault is why the text is not valid YAML within the limits, or empty.
func fault(text string) (reasons string) {
	for _, doc := range split(NewFile("", []byte(text))) {
		if _, problem := parse(doc); problem != nil {
			reasons += problem.Reason
		}
	}
	return reasons
}

// outlineOf lists all that is read of each node.
func outlineOf(node *yaml.Node) string {
	lines := []string{fmt.Sprintf("%d:%d kind %d style %d &%s %q of %d\n", node.Line, node.Column, node.Kind, node.Style, node.Anchor, node.Value, len(node.Content))}
	for _, child := range node.Content {
		lines = append(lines, outlineOf(child))
	}
	return strings.Join(lines, "")
}

// nodeDifferences compares the plain reader's nodes with the library's.
func nodeDifferences(text string) string {
	for _, doc := range split(NewFile("", []byte(text))) {
		if plain := new(plainReader).read(doc.text); plain != nil && !doc.json {
			full, err := parseAsWritten(doc)
			if err != nil {
				return fmt.Sprintf("the plain reader takes what the library refuses: %v", err)
			}
			if want, got := outlineOf(full), outlineOf(plain); got != want {
				return cmp.Diff(want, got)
			}
		}
	}
	return ""
}

// differences also compares all that is loaded from valid YAML.
func differences(text string) string {
	if diff := nodeDifferences(text); diff != "" {
		return diff
	}
	inputs := []Input{{Name: "in.yaml", Data: []byte(text)}}
	fast := loadWith(inputs, everyFastPath)
	if reasons := fault(text); strings.Contains(reasons, "the limit") && len(fast.Unread) == 0 {
		return "a limit is passed unnoticed"
	} else if reasons != "" {
		return ""
	}
	return cmp.Diff(loadWith(inputs, libraryAlone), fast,
		cmp.Comparer(func(a, b *File) bool {
			return (a == nil) == (b == nil) && (a == nil || len(a.secrets) == len(b.secrets))
		}),
		cmp.Comparer(func(a, b Selector) bool { return a.String() == b.String() && a.Line == b.Line }))
}

// awkward are values that hide keys, close late, or mean something else than they seem to. %s is the indentation below their key.
var awkward = []string{
	"plain", "two words", "a:b", "a#b", "a # note", "-5", "--flag=x", "~", "", "'it''s'", `"quoted"`, `"a\"b"`, "'#'", `"k: v"`, "010", "*a", "&a x", "!!str 1",
	"{}", "[]", "[a, b]", "{a: b, c: [1, {d: e}]}", "[a:b, 'c']", "{a: b,}", "[a: b]", "{a}", "[ a , b ]", "[a b, -1]", "é", "a\u2028kind: Pod",
	"|\n%skind: Deployment\n%s\"open", ">-\n%sfolded [\n\n%s# text", "|2\n%s x", "first\n%ssecond", "\n%s- a\n%s- b: c\n%s  d: e\n%s-", "\n%s- - x", "\n%snested",
	"\"open\nkind: ConfigMap\nmetadata:\n%sclosed\"", "'open\n- kind: Pod\n%sclosed'", "[\nkind: x,\n%s]", "\n%stemplate: {spec: {containers: [a]}}",
	"\n%s\"templ\\x61te\": {spec: {containers: [a]}}", "\n%sa: |\n%s  \"\n%sb: \"\nkind: Role\n%s\"", strings.Repeat("[", 210) + strings.Repeat("]", 210),
}

func object(t *rapid.T) string {
	value := func(below string) string {
		return strings.ReplaceAll(rapid.SampledFrom(awkward).Draw(t, "value"), "%s", below)
	}
	kind := rapid.SampledFrom([][2]string{
		{"v1", "ConfigMap"}, {"v1", `"ConfigMap"`}, {"apiextensions.k8s.io/v1", definitionKind}, {"example.com/v1", "Widget"}, {"v1", "Secret"},
		{"apps/v1", "Deployment"}, {"apps/v1", "Deploymnt"}, {"argoproj.io/v1alpha1", "Rollout"}, {"v1", "Config\n  Map"},
	}).Draw(t, "kind")
	blocks := []string{"apiVersion: " + kind[0], "kind: " + kind[1], "metadata:\n  name: web"}
	for range rapid.IntRange(0, 3).Draw(t, "extras") {
		key := rapid.SampledFrom([]string{"data", "spec", "data:\n  file", "spec:\n  x", "metadata:\n  name", "kind", `"kind"`, "<<", "# kind", "items"}).Draw(t, "key")
		blocks = append(blocks, key+": "+value(strings.Repeat("  ", 1+strings.Count(key, "\n"))))
	}
	return strings.Join(rapid.Permutation(blocks).Draw(t, "order"), rapid.SampledFrom([]string{"\n", "\n", "\n\n# note\n"}).Draw(t, "gap")) + "\n"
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
			if doc := split(NewFile("", []byte(text)))[0]; fault(text) == "" {
				_, ok := skim(doc)
				valid, skimmed, plain = valid+1, skimmed+map[bool]int{true: 1}[ok], plain+map[bool]int{true: 1}[new(plainReader).read(doc.text) != nil]
			}
		}
	})
	if min(skimmed, plain) < valid/10 {
		t.Errorf("of %d valid inputs only %d were skimmed and %d read as plain, which shows little", valid, skimmed, plain)
	}
}

func TestThePlainReaderOnStrewnSigns(t *testing.T) {
	pieces := strings.Split(`a|b|a|1|: |: |:|- |- |-| |  |\n|\n|\n  |\n  |\n |\n    |\na: |\n- |#| #|"|'|"x"|''|[|]|{|}|,|, |{a: |[a|?|? |&|*|!|>|%|@|.|...|---|<<|~|=|\`, "|")
	rapid.Check(t, func(t *rapid.T) {
		dice := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 2000 {
			text := []string{"a: ", "- ", "a:\n  ", "a: [", "a: {"}[dice.IntN(5)]
			for range dice.IntN(9) {
				text += strings.ReplaceAll(pieces[dice.IntN(len(pieces))], `\n`, "\n")
			}
			if diff := nodeDifferences(text); diff != "" {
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
