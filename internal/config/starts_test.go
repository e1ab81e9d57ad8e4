package config

import (
	"strings"
	"testing"

	"github.com/rollcast/rollcast/result"
)

func TestWithStarts(t *testing.T) {
	const entry = "  - kind: Deployment\n    name: web\n    startup: 29s-40s\n"
	for name, c := range map[string]struct {
		before, after string
		shared        bool
	}{
		"no file":         {"", "version: 1\nworkloads:\n" + entry, false},
		"only a comment":  {"# ours\n", "# ours\nversion: 1\nworkloads:\n" + entry, false},
		"no workloads":    {"version: 1 # why\n\nexclude: [a]", "version: 1 # why\n\nexclude: [a]\nworkloads:\n" + entry, false},
		"an empty key":    {"workloads: # soon\nexclude: [a]\n", "workloads: # soon\n" + entry + "exclude: [a]\n", false},
		"an empty list":   {"# ours\nworkloads: []\n", "# ours\nworkloads:\n" + entry, false},
		"its own entry":   {"workloads:\n- name: web\n  startup: \"5s\"   # guess\n", "workloads:\n- name: web\n  startup: \"29s-40s\"   # guess\n", false},
		"an own shutdown": {"workloads:\n- name: web\n  shutdown: 5s # é\n\n# end\n", "workloads:\n- name: web\n  shutdown: 5s # é\n  startup: 29s-40s\n\n# end\n", false},
		"a flow entry":    {"workloads:\n  - {name: web, shutdown: 5s} # ours\n", "workloads:\n  - {name: web, shutdown: 5s, startup: 29s-40s} # ours\n", false},
		"another entry":   {"workloads:\n  - name: db\n\n# next\nexclude: [a]\n", "workloads:\n  - name: db\n" + entry + "\n# next\nexclude: [a]\n", false},
		"a pattern":       {"workloads:\n  # all\n  - startup: 9s\n", "workloads:\n" + entry + "  # all\n  - startup: 9s\n", false},
		"a sidecar":       {"workloads:\n  - {name: web, container: proxy, startup: 1s}\n", "workloads:\n  - {name: web, container: proxy, startup: 1s}\n" + entry, false},
		"CRLF":            {"version: 1\r\n", strings.ReplaceAll("version: 1\nworkloads:\n"+entry, "\n", "\r\n"), false},
		"a shared name": {
			"workloads:\n  - {name: web, startup: 1s}\n",
			"workloads:\n  - kind: Deployment\n    namespace: shop\n    name: web\n    startup: 29s-40s\n  - {name: web, startup: 1s}\n", true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			starts := []Start{{
				Object: result.Object{Kind: "Deployment", Namespace: "shop", Name: "web"}, Container: "app", Startup: "29s-40s",
				SharesName: c.shared, NamesNamespace: c.shared,
			}}
			for _, text := range []string{c.before, c.after} { // the second time changes nothing
				got, err := WithStarts([]byte(text), starts, nil)
				if err != nil || string(got) != c.after {
					t.Errorf("from:\n%s\ngot %v:\n%s\nwant:\n%s", text, err, got, c.after)
				}
			}
		})
	}
}

func TestWithStartsRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"workloads:\n- {name: web, startup: &slow 5s}\n- {name: db, startup: *slow}\n": "anchors",
		"version: 2\n":              "line 1 has a mistake",
		"workloads:\n- nmae: web\n": "line 2 has a mistake",
	} {
		starts := []Start{{Object: result.Object{Kind: "Deployment", Name: "web"}, Startup: "40s"}}
		if got, err := WithStarts([]byte(text), starts, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q:\n%s", text, err, want, got)
		}
	}
}
