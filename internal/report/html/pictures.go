package html

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

var forever = math.Inf(1)

var (
	unknownStartBar = barStyle{class: "pending", meaning: "start time unknown", thickness: 0.25}
	startingBar     = barStyle{class: "starting", meaning: "starting", thickness: 0.5}
	maybeHealthyBar = barStyle{class: "ready", meaning: "may be healthy", thickness: 1}
	healthyBar      = barStyle{class: "available", meaning: "healthy", thickness: 1}
	killWindowBar   = barStyle{class: "danger", meaning: "the kill comes here, if it is not yet healthy", thickness: 1}
	readyWindowBar  = barStyle{class: "window", meaning: "ready within this", thickness: 0.6}
	notServingBar   = barStyle{class: "danger", meaning: "ready, but cannot serve", thickness: 1}
	requestsBar     = barStyle{class: "window", meaning: "requests still arrive", thickness: 0.6}
	preStopBar      = barStyle{class: "available", meaning: "serving, while preStop runs", thickness: 1}
	graceBar        = barStyle{class: "ready", meaning: "time left to finish", thickness: 1}
	droppedBar      = barStyle{class: "danger", meaning: "dropped: the process has gone", thickness: 1}
	shuttingDownBar = barStyle{class: "working", meaning: "shutting down", thickness: 0.45}
	cutOffBar       = barStyle{class: "danger", meaning: "cut off", thickness: 1}
)

// startPicture shows the probe ticks, the kill window, and where the application gets healthy.
func startPicture(c result.Container) markup {
	l := lanes{title: "The start of container " + c.Name, tall: true}
	last := 1.0
	app := lane{label: c.Name}
	switch {
	case c.Startup == nil:
		app.bars = []bar{{from: 0, to: forever, style: unknownStartBar}}
	case c.Startup.Seconds == nil:
		app.bars = []bar{{from: 0, to: forever, style: startingBar}}
	default:
		up := c.Startup.Seconds
		last = up.Max
		app.bars = []bar{
			{from: 0, to: up.Min, style: startingBar},
			{from: up.Min, to: up.Max, style: maybeHealthyBar},
			{from: up.Max, to: forever, style: healthyBar},
		}
		app.marks = []mark{{at: up.Max, name: "healthy at " + words.Between(up.Min, up.Max)}}
	}
	l.rows = append(l.rows, app)
	for _, probe := range c.Probes {
		if report.Hides(c, probe.Name+"Probe") { // it only stands in for one that may be there
			continue
		}
		row := lane{label: probe.Name}
		budget := c.StartBudget
		ready := c.ReadyAfter
		switch {
		case probe.Name != "readiness" && budget != nil:
			last = max(last, budget.Max)
			row.bars = []bar{{from: budget.Min, to: budget.Max, style: killWindowBar}}
			row.marks = []mark{{at: budget.Min, name: "kills at " + words.Between(budget.Min, budget.Max), class: "bad"}}
		case ready != nil:
			row.bars = []bar{{from: ready.Min, to: ready.Max, style: readyWindowBar}}
			row.marks = []mark{{at: ready.Typical, name: "ready at " + words.Seconds(ready.Typical)}}
		}
		for _, check := range probe.Checks {
			tick := mark{at: check.At, glyph: "✕", class: "bad", meaning: "a check fails"}
			if check.Passes {
				tick = mark{at: check.At, glyph: "✓", class: "good", meaning: "a check passes"}
			}
			last = max(last, check.At)
			row.marks = append(row.marks, tick)
		}
		l.rows = append(l.rows, row)
	}
	if c.ReadyAfter != nil {
		last = max(last, c.ReadyAfter.Max)
		if len(c.Probes) == 0 {
			l.rows = append(l.rows, lane{label: "no probe", marks: []mark{{at: c.ReadyAfter.Typical, name: "ready at " + words.Seconds(c.ReadyAfter.Typical)}}})
		}
	}
	l.end = axisEnd(last)
	return l.draw()
}

var podBarStyles = map[string]barStyle{
	"pending":     {class: "pending", meaning: "pending", thickness: 0.25},
	"starting":    {class: "starting", meaning: "starting", thickness: 0.5},
	"ready":       {class: "ready", meaning: "ready", thickness: 1},
	"available":   {class: "available", meaning: "available", thickness: 1},
	"terminating": {class: "terminating", meaning: "terminating", thickness: 0.7},
}

// rolloutPicture has a lane for each pod, above the capacity.
func rolloutPicture(r *result.Rollout) markup {
	l := lanes{
		title: fmt.Sprintf("The pods of %s over time; at least %d of %d serve", r.Name, r.MinServing, r.Replicas),
		end:   axisEnd(r.Timeline[len(r.Timeline)-1].At), target: r.Replicas,
		curves: []report.Series{{Name: "pods"}, {Name: "serving", ShowDips: true}},
	}
	for _, step := range r.Timeline {
		l.curves[0].Points = append(l.curves[0].Points, report.Point{At: step.At, Value: step.Old + step.New})
		l.curves[1].Points = append(l.curves[1].Points, report.Point{At: step.At, Value: step.Serving})
	}
	// By revision, and within one as they leave, so that a rollout reads as a staircase.
	pods := slices.Clone(r.Pods)
	leaves := func(p result.Pod) float64 {
		if i := slices.IndexFunc(p.Phases, func(phase result.Phase) bool { return phase.Name == "terminating" || phase.Name == "gone" }); i >= 0 {
			return p.Phases[i].At
		}
		return forever
	}
	slices.SortStableFunc(pods, func(a, b result.Pod) int { return cmp.Or(a.Revision-b.Revision, cmp.Compare(leaves(a), leaves(b))) })
	for _, pod := range pods {
		row := lane{label: pod.Name}
		if report.KindOf(r.Object).KeepsPodNames {
			row.label += fmt.Sprintf(" v%d", pod.Revision)
		}
		for i, phase := range pod.Phases {
			b := bar{from: phase.At, to: forever, style: podBarStyles[phase.Name]}
			if i+1 < len(pod.Phases) {
				b.to = pod.Phases[i+1].At
			}
			if (phase.Name == "ready" || phase.Name == "available") && !phase.Serving {
				b.style = notServingBar
			} else if pod.Revision == 1 && pods[len(pods)-1].Revision > 1 {
				b.shade = "old"
			}
			if phase.Name != "gone" {
				row.bars = append(row.bars, b)
			}
		}
		l.rows = append(l.rows, row)
	}
	l.markKills(pods, r.Timeline)
	l.rows = bands(l.rows, func(i int) string { return fmt.Sprint("v", pods[i].Revision) })
	if r.Traffic != nil && len(r.Traffic.Failing) > 0 {
		l.rows = append(l.rows, failingLane(r.Traffic))
	}
	if commands := commandsLane(r.Timeline); len(commands.marks) > 1 {
		l.rows = append(l.rows, commands)
	}
	return l.draw()
}

// commandsLane numbers what is done to the workload, and the legend spells each out.
func commandsLane(steps []result.Step) lane {
	row := lane{label: "commands"}
	for _, step := range steps {
		if step.Action == "event" {
			row.marks = append(row.marks, mark{at: step.At, glyph: strconv.Itoa(len(row.marks) + 1), class: "numbered", meaning: step.Message})
		}
	}
	return row
}

func (l *lanes) markKills(pods []result.Pod, steps []result.Step) {
	rowsOf := map[string][]int{}
	for i, pod := range pods {
		rowsOf[pod.Name] = append(rowsOf[pod.Name], i)
	}
	for _, step := range steps {
		for _, i := range rowsOf[step.Pod] {
			if bars := l.rows[i].bars; step.Action == "kill" && len(bars) > 0 && bars[0].from <= step.At && step.At <= bars[len(bars)-1].to {
				l.rows[i].marks = append(l.rows[i].marks, mark{at: step.At, glyph: "✕", class: "bad", meaning: "killed by a probe"})
			}
		}
	}
}

// shutdownPicture has a lane for each container, from the pod's deletion.
func shutdownPicture(w result.Workload) markup {
	l := lanes{title: "The shutdown of a pod of " + w.Name, tall: true}
	last := 0.0
	if w.RequestsStopAfter != nil {
		last = *w.RequestsStopAfter
		l.rows = append(l.rows, lane{
			label: "requests", bars: []bar{{from: 0, to: *w.RequestsStopAfter, style: requestsBar}},
			marks: []mark{{at: 0, name: "deleted; requests arrive for up to " + words.Seconds(*w.RequestsStopAfter)}},
		})
	}
	for _, c := range slices.Backward(w.Containers) {
		term := c.SigtermAfter.Typical
		kill := c.SigkillAfter.Typical
		before := preStopBar
		if c.Sidecar {
			before.meaning = "serving, until its turn to stop"
		}
		row := lane{
			label: c.Name, bars: []bar{{from: 0, to: term, style: before}, {from: term, to: kill, style: graceBar}},
			marks: []mark{{at: term, name: "SIGTERM " + words.Seconds(term)}, {at: kill, name: "SIGKILL " + words.Seconds(kill), class: "bad"}},
		}
		if term > 0.6*kill { // the names would collide
			row.marks[1].name = row.marks[0].name + ", " + row.marks[1].name
			row.marks[0].name = ""
		}
		last = max(last, kill)
		if c.Shutdown != nil {
			exit := forever
			if c.Shutdown.Seconds != nil {
				exit = term + c.Shutdown.Seconds.Max
				last = max(last, min(exit, 2*kill))
				if c.Main && w.RequestsStopAfter != nil {
					l.rows[0].bars = append(l.rows[0].bars, bar{from: exit, to: *w.RequestsStopAfter, style: droppedBar})
				}
			}
			row.bars = append(row.bars, bar{from: term, to: min(exit, kill), style: shuttingDownBar}, bar{from: kill, to: exit, style: cutOffBar})
		}
		l.rows = append(l.rows, row)
	}
	l.end = axisEnd(last)
	return l.draw()
}

var nodeBarStyles = map[string]barStyle{
	"starting": {class: "starting", meaning: "starting", thickness: 0.5},
	"ready":    {class: "available", meaning: "ready", thickness: 1},
	"cordoned": {class: "ready", meaning: "cordoned", thickness: 1},
	"draining": {class: "working", meaning: "draining", thickness: 0.6},
	"waiting":  {class: "waiting", meaning: "waiting for a budget", thickness: 0.6},
	"blocked":  {class: "danger", meaning: "blocked", thickness: 1},
	"drained":  {class: "pending", meaning: "drained", thickness: 0.25},
}

// nodesPicture has a lane for each node, with its waits and any block.
func nodesPicture(m result.Maintenance) markup {
	l := lanes{title: "The nodes over time"}
	last := 0.0
	kinds := make([]string, len(m.Nodes))
	for i, n := range m.Nodes {
		row := lane{label: n.Name}
		added := n.Phases[0].Name == "starting" || n.Outcome == "" && n.Phases[0].At > 0
		kinds[i] = map[bool]string{false: "old", true: "new"}[added]
		for j, phase := range n.Phases {
			b := bar{from: phase.At, to: forever, style: nodeBarStyles[phase.Name]}
			last = max(last, phase.At)
			if j+1 < len(n.Phases) {
				b.to = n.Phases[j+1].At
			}
			if !added {
				b.shade = "old"
			}
			if phase.Name == "blocked" {
				kinds[i] = "blocked"
				row.marks = append(row.marks, mark{at: phase.At, glyph: "✕", class: "bad", meaning: "blocked from here"})
			}
			if phase.Name != "gone" {
				row.bars = append(row.bars, b)
			}
		}
		l.rows = append(l.rows, row)
	}
	if m.Outcome == result.Blocked {
		last = max(last*1.3, 10) // room to see that it stays so
	}
	l.end = axisEnd(last)
	l.rows = downsample(bands(l.rows, func(i int) string { return kinds[i] }), 2*mostLanes)
	return l.draw()
}

// budgetPicture shows which of a budget's pods must stay.
func budgetPicture(b result.Budget) markup {
	const mostBoxes = 40
	boxes := make([]markup, min(b.ExpectedPods, mostBoxes))
	for i := range boxes {
		if i < len(boxes)-(b.DisruptionsAllowed*len(boxes)+b.ExpectedPods-1)/b.ExpectedPods {
			boxes[i] = el("span", class("stays"), text("stays"))
		} else {
			boxes[i] = el("span", nil, text("may go"))
		}
	}
	return el("figure", class("budget"), el("div", nil, boxes...),
		el("figcaption", nil, textf("Budget %s: of %s, %d may go at once.", b.Name, words.Count(b.ExpectedPods, "pod"), b.DisruptionsAllowed)))
}
