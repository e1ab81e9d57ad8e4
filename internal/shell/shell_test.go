package shell

import "testing"

func TestWhatKeepsAShellAsTheFirstProcess(t *testing.T) {
	for _, c := range []struct {
		shell, script string
		busyBox       bool
		want          Deafness
		withExec      string
	}{
		{"sh", "a && b --port=1", false, Script, "a && exec b --port=1"},
		{"sh", "A=1 b", false, OneCommand, "A=1 exec b"},
		{"sh", "a; b", true, Hears, ""},
		{"sh", "a\nb\n", true, Script, "a\nexec b\n"},
		{"bash", "a; b", false, Hears, ""},
		{"bash", "a; b >log", false, Script, "a; exec b >log"},
		{"bash", "b | tee log", false, Script, ""},
		{"bash", "exec b | tee log", false, Script, ""},
		{"bash", `b "x | y" $(c | d)`, false, Hears, ""},
		{"bash", "if a; then b; fi", false, Script, ""},
		{"sh", "if a; then exec b; fi", false, Hears, ""},
		{"sh", "trap 'kill $!' TERM; b & wait", false, Hears, ""},
		{"sh", "while true; do b; done", false, Idles, ""},
		{"sh", "a; exec sleep infinity", false, Idles, ""},
		{"sh", "a; 'unclosed", false, Hears, ""},
	} {
		got := ReadEntry([]string{"/bin/" + c.shell, "-ec", c.script}, c.busyBox)
		if got.Deafness != c.want || got.WithExec != c.withExec {
			t.Errorf("%s -c %q gives %+v", c.shell, c.script, got)
		}
	}
}

func TestHowLongAHookSleeps(t *testing.T) {
	for script, want := range map[string]Hook{
		"sleep 5":                          {Sleep: 5},
		"/bin/sleep 1m && sleep '2'":       {Sleep: 62},
		"sleep $WAIT":                      {DoesMore: true},
		"echo sleep 9 # sleep 9":           {DoesMore: true},
		"sleep 2; nginx -s quit":           {Sleep: 2, DoesMore: true, EndsWithSignal: true},
		"kill 1 || true":                   {DoesMore: true, EndsWithSignal: true},
		"nginx -s quit; sleep 3":           {Sleep: 3, DoesMore: true},
		"if a; then sleep 4; else b; fi":   {Sleep: 4, DoesMore: true},
		"while kill -0 1; do sleep 1;done": {Sleep: 1, DoesMore: true},
	} {
		if got := ReadHook([]string{"bash", "-o", "pipefail", "-c", script}); got != want {
			t.Errorf("%q gives %+v", script, got)
		}
	}
}
