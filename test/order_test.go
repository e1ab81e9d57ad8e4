package test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/result"
)

// unordered sorts every list of a decoded result, and drops what only tells where or in what order things were written.
func unordered(value any) any {
	switch v := value.(type) {
	case []any:
		var items []string
		for _, item := range v {
			text, _ := json.Marshal(unordered(item))
			items = append(items, string(text))
		}
		slices.Sort(items)
		return items
	case map[string]any:
		for _, key := range []string{"line", "column", "file", "labels", "input", "assumptions", "timeline", "targets", "target", "others"} {
			delete(v, key)
		}
		for key, child := range v {
			v[key] = unordered(child)
		}
	case string:
		words := strings.FieldsFunc(anyPosition.ReplaceAllString(v, ""), func(r rune) bool { return r == ' ' || r == ',' })
		slices.Sort(words) // a sentence may list names in the order of the input
		return strings.Join(words, " ")
	}
	return value
}

var anyPosition = regexp.MustCompile(`[\w./-]+\.yaml:\d+(:\d+)?`)

func TestTheOrderOfDocumentsAndFilesChangesNothing(t *testing.T) {
	cases, _ := filepath.Glob("testdata/re[cp]*/*/case.json")
	shuffled := 0
	for i, path := range cases {
		command := readJSON[struct{ Command []string }](t, path).Command
		at := slices.IndexFunc(command, func(arg string) bool { return strings.HasSuffix(arg, ".yaml") })
		if at != 1 || slices.ContainsFunc(command[2:], func(arg string) bool { return strings.Contains(arg, ".yaml") }) {
			continue
		}
		if command[0] == "release" && strings.Contains(fmt.Sprint(command), "kubectl") {
			continue // kubectl itself applies and waits in the order of the files
		}
		objects := objectsOf(t, readFile(t, filepath.Join(filepath.Dir(path), command[1])))
		if len(objects) < 2 {
			continue
		}
		shuffled++
		dice := rand.New(rand.NewPCG(uint64(i), 17))
		answer := func(files int) (int, string) {
			folder := t.TempDir()
			args := slices.Delete(slices.Clone(command), 1, 2)
			for part := range slices.Chunk(objects, (len(objects)+files-1)/files) {
				text := ""
				for _, o := range part {
					encoded, _ := json.Marshal(o.whole)
					text += string(encoded) + "\n---\n"
				}
				args = append(args, writeFile(t, filepath.Join(folder, fmt.Sprint(len(args), ".yaml")), text))
			}
			status, got := runJSON[any](t, "", args...)
			text, _ := json.MarshalIndent(unordered(got), "", " ")
			return status, string(text)
		}
		wantStatus, want := answer(1)
		for files := 1; files <= 3; files++ {
			dice.Shuffle(len(objects), func(a, b int) { objects[a], objects[b] = objects[b], objects[a] })
			if status, got := answer(files); status != wantStatus || got != want {
				t.Errorf("%s in %d files: exit status %d, want %d; %s", path, files, status, wantStatus, firstDifference(want, got))
				break
			}
		}
	}
	if shuffled < 100 {
		t.Errorf("only %d cases were shuffled", shuffled)
	}
}

func firstDifference(want, got string) string {
	at := 0
	for at < min(len(want), len(got)) && want[at] == got[at] {
		at++
	}
	around := func(text string) string {
		return strings.ReplaceAll(text[max(at-150, 0):min(at+100, len(text))], `\`, "")
	}
	return fmt.Sprintf("want %q, got %q", around(want), around(got))
}

// Each dump fails, by a budget that comes late in it. Cut anywhere, it must fail or be named, even in a folder beside a sound file.
func TestACutDumpNeverPasses(t *testing.T) {
	item := func(text string) string { return "- " + strings.TrimPrefix(prefixed("  ", text), "  ") }
	stored := strings.NewReplacer("  name: web\n", "  name: web\n  namespace: shop\n  uid: \"1\"\n")
	asYAML := "apiVersion: v1\nitems:\n" + item(stored.Replace(pastedWeb)) + item(stored.Replace(pastedBudget)) + "kind: List\nmetadata:\n  resourceVersion: \"\"\n"
	var items []any
	for _, o := range objectsOf(t, asYAML) {
		items = append(items, o.whole)
	}
	asJSON, _ := json.MarshalIndent(map[string]any{"apiVersion": "v1", "items": items, "kind": "List"}, "", "    ")
	snapshot := snapshotOf(t, serving(t, asYAML, "nodes"))
	sound := strings.ReplaceAll(pastedWeb, "web", "other")
	for name, dump := range map[string]string{"a.yaml": asYAML, "a.json": string(asJSON), "snapshot.yaml": snapshot, "a.yaml.gz": gzipped(t, asYAML)} {
		folder := t.TempDir()
		other := writeFile(t, filepath.Join(folder, "other.yaml"), sound)
		// So few bytes do not show what a file is.
		shortest := cmp.Or(map[string]int{"a.json": 40, "snapshot.yaml": 100}[name], 4)
		for end := shortest; end <= len(dump); end++ {
			path := writeFile(t, filepath.Join(folder, name), dump[:end])
			for _, paths := range [][]string{{folder}, {path, other}} {
				if strings.HasSuffix(name, ".gz") && len(paths) == 1 {
					continue // a folder's archives are not opened
				}
				status, check := runJSON[result.Check](t, "", append([]string{"check"}, paths...)...)
				if status == 0 && len(check.NotAnalysed) == 0 {
					t.Fatalf("%v passes, when %s ends in %q", paths, name, dump[max(end-40, 0):end])
				}
			}
		}
		if err := os.Remove(filepath.Join(folder, name)); err != nil {
			t.Fatal(err)
		}
	}
}
