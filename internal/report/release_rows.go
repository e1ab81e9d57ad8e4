package report

import (
	"cmp"
	"slices"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

// RowKind is how a row of the chart is drawn.
type RowKind int

// An Idle row has no bar.
const (
	Idle RowKind = iota
	Rolling
	Running
	Deletion
)

// SyncRow is a hook, a Job or a workload in the chart.
type SyncRow struct {
	result.Activity
	Name string
	Kind RowKind
	// What says what is done to it, and Pods how many it keeps.
	What Span
	Pods Span
	Lost Span
}

// SyncRows lists all that the release touches or is meant to, in order of time.
func SyncRows(s result.Sync) (rows []SyncRow) {
	for _, w := range s.Workloads {
		if w.Action == "none" && !w.Critical {
			continue
		}
		row := SyncRow{Activity: w.Activity, Name: ShortName(w.Object), Kind: Rolling, What: workloadAction(w), Pods: podsKept(w)}
		if w.Traffic != nil {
			row.Lost = LossCell(w.Traffic)
		}
		if w.Action == "delete" {
			row.Kind = Deletion
		}
		rows = append(rows, row)
	}
	for _, job := range s.Jobs {
		what := map[result.Outcome]Span{
			"": Faint.Is("not reached"), result.Complete: Plain.Is("runs"), result.Failed: Red.Is("fails"), result.Stuck: Red.Is("never ends"),
		}[job.Outcome]
		if slices.Contains(s.Refused, job.Object) {
			what = Red.Is("refused")
		}
		rows = append(rows, SyncRow{Activity: job.Activity, Name: ShortName(job.Object), Kind: Running, What: what})
	}
	const last = 1e18
	for i := range rows {
		if rows[i].From == nil {
			rows[i].Kind = Idle
		}
	}
	slices.SortStableFunc(rows, func(a, b SyncRow) int { return cmp.Compare(*cmp.Or(a.From, new(last)), *cmp.Or(b.From, new(last))) })
	return rows
}

func workloadAction(w result.SyncedWorkload) Span {
	switch w.Action {
	case "restart":
		return Plain.Is(cmp.Or(w.Change, "recreated"))
	case "create":
		return Plain.Is("new")
	case "scale":
		return Plain.Of("from %d to %d pods", w.PodsBefore, w.Replicas)
	case "delete":
		return Plain.Is("deleted")
	case "held":
		return Yellow.Is("keeps its old pods")
	case "refused":
		return Red.Is("refused")
	case "left":
		return Faint.Is("left running")
	case "none":
		return Faint.Is("unchanged")
	default:
		return Faint.Is("not reached")
	}
}

func podsKept(w result.SyncedWorkload) Span {
	switch {
	case w.From == nil || w.PodsBefore == 0 || w.Action == "delete":
		return Plain.Is("")
	case w.Down:
		return Yellow.Of("0 of %d", w.PodsBefore)
	default:
		return Plain.Of("%d of %d", w.MinServing, w.PodsBefore)
	}
}

// Takes is a row's length.
func (r SyncRow) Takes() string {
	switch {
	case r.From == nil:
		return ""
	case r.To == nil:
		return "never"
	default:
		return words.Seconds(*r.To - *r.From)
	}
}

// MostTellingRows keeps so many in their order: the critical, the troubled and the refused, and then the longest.
func MostTellingRows(rows []SyncRow, most int) []SyncRow {
	if len(rows) <= most {
		return rows
	}
	weight := func(r SyncRow) float64 {
		const first = 1e18
		switch {
		case r.Critical:
			return 2 * first
		case r.Trouble != "" || r.What.Style == Red || r.Pods.Style == Yellow:
			return first
		case r.To == nil:
			return 0
		}
		return *r.To - *r.From
	}
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weight(rows[b]), weight(rows[a])) })
	kept := make([]SyncRow, most)
	for i, index := range slices.Sorted(slices.Values(order[:most])) {
		kept[i] = rows[index]
	}
	return kept
}

// SyncEnd is where the chart's axis ends.
func SyncEnd(s result.Sync, rows []SyncRow) (end float64) {
	if s.Seconds != nil {
		end = s.Seconds.Typical
	}
	for _, row := range rows {
		end = max(end, *cmp.Or(row.To, row.From, new(0.0)))
	}
	return max(end, 1)
}

// Untouched counts the workloads that SyncRows leaves out. It is empty for none.
func Untouched(s result.Sync) string {
	names := namesOf(s, func(w result.SyncedWorkload) bool { return w.Action == "none" && !w.Critical })
	if len(names) == 0 {
		return ""
	}
	return "Not restarted: " + listed(names) + "."
}
