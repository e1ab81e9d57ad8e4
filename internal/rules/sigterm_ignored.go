package rules

import (
	"fmt"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/shell"
	"github.com/rollcast/rollcast/result"
)

var sigtermIgnored = Rule{
	ID: "sigterm-ignored", Severity: result.Warning, check: checkSigtermIgnored,
	Doc: Doc{
		Summary: "The container's first process never acts on SIGTERM, so every pod waits for SIGKILL.",
		Symptoms: []string{
			"pods stay Terminating for exactly 30 seconds",
			"Exit Code: 137 on every deploy, and the shutdown handler never runs",
		},
		Why: "The kernel drops a signal that PID 1 has no handler for, and a shell passes none on to its children. dash never replaces " +
			"itself with its last command. BusyBox does, unless the script ends in a newline, and bash does, unless that command is " +
			"redirected or inside an if. None does for a pipeline or a loop. sleep and tail drop the signal themselves.",
		Fires: "A workload's command is a -c script that keeps its shell. It is a note if the script is one command, which some " +
			"images' sh would exec, or if the last command is sleep, tail or a loop. But for one command, an undeclared shutdown is " +
			"forecast as the whole grace period.",
		Quiet: "The script has exec or a trap, or is a file; the image's own entrypoint comes first; the pod shares a process " +
			"namespace; a preStop hook does more than sleep; or the grace period is 5 s or less.",
		Fix:     "Start the server with exec. For a container that only idles, trap the signal or shorten the grace period.",
		Example: `command: [sh, -c, "./migrate && exec ./server"]`,
	},
}

func checkSigtermIgnored(p *pass) {
	const shortGrace = 5
	for w, c := range p.containers() {
		deafness := cluster.Deafness(w.Template, c)
		grace := w.Template.Grace
		if deafness == shell.Hears || !w.Rolls() || grace.Value <= shortGrace || p.fired(p.rule, &w.Object) {
			continue
		}
		at := c.Entry.At
		if deafness == shell.Idles {
			f := p.report(&w.Object, at, "%s ignores SIGTERM, so each pod takes %ds to stop", subject(w, c), grace.Value).
				label(at, "PID 1 has no handler for it").
				help("run it as `trap exit TERM; sleep infinity & wait`, or set terminationGracePeriodSeconds: 1 if nothing else needs the time")
			setting(f, grace).Severity = result.Note
			continue
		}
		f := p.report(&w.Object, at, "the shell of %s does not pass SIGTERM on, so it is killed after %ds with no shutdown", subject(w, c), grace.Value).
			label(at, "the shell stays PID 1").help("start the server with `exec`, outside any pipeline")
		if deafness == shell.OneCommand {
			f.Message = fmt.Sprintf("%s gets no SIGTERM if its sh is dash, as in Debian and Ubuntu", subject(w, c))
			f.Severity = result.Note
		}
		setting(f, grace)
		if script := c.Entry.WithExec; script != "" && !strings.Contains(script, "\n") {
			f.fix("", "exec the last command", "it then gets SIGTERM, and stops as soon as it handles that", w.Set(at, script))
		}
	}
}
