package test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rollcast/rollcast/test/kube"
)

// wording lists regular expressions that a text must match, and must not.
type wording struct{ Says, SaysNot []string }

func (w wording) check(t *testing.T, text string) {
	t.Helper()
	for _, pattern := range slices.Concat(w.Says, w.SaysNot) {
		if wanted := slices.Contains(w.Says, pattern); regexp.MustCompile("(?m)"+pattern).MatchString(text) != wanted {
			t.Errorf("matching /%s/ should be %v:\n%s", pattern, wanted, text)
		}
	}
}

type faultStep struct {
	wording
	Command []string
	// Stdin names a file.
	Stdin string
	// Exit is a status, or a list of those allowed.
	Exit    any
	JSON    any
	Not     []any
	Files   map[string]wording
	Applies bool
	Longest int
}

// renderersOnPath puts helm and kustomize first.
func renderersOnPath(t *testing.T) {
	folders := []string{filepath.Dir(kube.Program(t, "helm")), filepath.Dir(kube.Program(t, "kustomize")), os.Getenv("PATH")}
	t.Setenv("PATH", strings.Join(folders, string(os.PathListSeparator)))
}

func TestFaults(t *testing.T) {
	renderersOnPath(t)
	cases, _ := filepath.Glob("testdata/faults/*")
	if len(cases) == 0 {
		t.Fatal("found no case")
	}
	for _, folder := range cases {
		folder, _ = filepath.Abs(folder)
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.CopyFS(".", os.DirFS(folder+"/in")); err != nil {
				t.Fatal(err)
			}
			git(t, "", "init", "-q")
			git(t, "", "add", "-Af")
			if err := os.CopyFS(".", os.DirFS(folder+"/ignored")); err != nil && !os.IsNotExist(err) {
				t.Fatal(err)
			}
			for _, step := range readJSON[struct{ Steps []faultStep }](t, folder+"/case.json").Steps {
				step.check(t)
			}
		})
	}
}

func (s faultStep) check(t *testing.T) {
	if s.JSON != nil || s.Not != nil {
		s.Command = append(s.Command, "-o", "json")
	}
	stdin := ""
	if s.Stdin != "" {
		stdin = readFile(t, s.Stdin)
	}
	status, stdout, stderr := run(t, stdin, s.Command...)
	allowed, isList := s.Exit.([]any)
	if !isList {
		allowed = []any{s.Exit}
	}
	if s.Exit != nil && !slices.Contains(allowed, any(float64(status))) {
		t.Errorf("%v exits %d:\n%s%s", s.Command, status, stdout, stderr)
	}
	var document any
	if json.Unmarshal([]byte(stdout), &document) != nil && s.Not != nil || s.JSON != nil && !matches(s.JSON, document) {
		t.Errorf("%v does not match %v:\n%s%s", s.Command, s.JSON, stdout, stderr)
	}
	for _, pattern := range s.Not {
		if matches(pattern, document) {
			t.Errorf("%v matches %v:\n%s", s.Command, pattern, stdout)
		}
	}
	s.wording.check(t, stdout+stderr)
	for name, wanted := range s.Files {
		wanted.check(t, readFile(t, name))
	}
	if s.Applies {
		git(t, stdout, "apply", "--check")
	}
	if s.Longest > 0 && len(stdout) > s.Longest {
		t.Errorf("%v prints %d bytes", s.Command, len(stdout))
	}
}

// matches is as testdata/README.md describes.
func matches(pattern, value any) bool {
	items, _ := value.([]any)
	switch wanted := pattern.(type) {
	case map[string]any:
		object, _ := value.(map[string]any)
		for key, part := range wanted {
			if own, has := object[key]; !has || !matches(part, own) {
				return false
			}
		}
		return true
	case []any:
		lacks := func(part any) bool {
			return !slices.ContainsFunc(items, func(item any) bool { return matches(part, item) })
		}
		return !slices.ContainsFunc(wanted, lacks) && (len(wanted) > 0 || len(items) == 0)
	case string:
		if text, isText := value.(string); strings.HasPrefix(wanted, "~") {
			return isText && regexp.MustCompile(wanted[1:]).MatchString(text)
		}
		if strings.HasPrefix(wanted, ">=") || strings.HasPrefix(wanted, "<=") {
			size, isNumber := value.(float64)
			if !isNumber {
				size = float64(len(items))
			}
			bound, _ := strconv.ParseFloat(wanted[2:], 64)
			return value != nil && (size == bound || size > bound == (wanted[0] == '>'))
		}
	}
	return reflect.DeepEqual(pattern, value)
}
