package report

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rollcast/rollcast/result"
)

func TestAWorkloadThatGoesDownWithoutAnEvictionIsShown(t *testing.T) {
	shown := WorstFirst([]result.Disruption{
		{Object: result.Object{Name: "untouched"}},
		{Object: result.Object{Name: "moved"}, Evictions: 1},
		{Object: result.Object{Name: "preempted"}, Down: true},
	})
	if len(shown) != 2 || shown[0].Name != "preempted" {
		t.Errorf("got %+v", shown)
	}
}

func TestALostPodTakesTheGreenOutOfTheHeadline(t *testing.T) {
	for cause, want := range map[string]Span{
		"empty-dir":    Green.Is("complete after 5s"),
		"left-pending": Yellow.Is("complete after 5s, but 1 pod is lost"),
		"left-refused": Yellow.Is("complete after 5s, but 1 pod is lost"),
		"job-failed":   Yellow.Is("complete after 5s, but 1 pod is lost"),
		"preempted":    Yellow.Is("complete after 5s, but 1 pod is lost"),
		"forced-out":   Yellow.Is("complete after 5s, but 1 pod is forced out"),
	} {
		title, _ := DrainAnswer(&result.Drain{Maintenance: result.Maintenance{
			Outcome: result.Complete,
			Seconds: &result.Window{Min: 5, Typical: 5, Max: 5},
			Lost:    []result.Blocker{{Pod: "web-0", Cause: cause}},
		}})
		if got := title[len(title)-1]; got != want {
			t.Errorf("%s: got %+v, want %+v", cause, got, want)
		}
	}
}

func TestPoolsAndTheNodesLeftAlone(t *testing.T) {
	u := &result.Upgrade{
		Maintenance: result.Maintenance{Outcome: result.Blocked},
		LeftAlone:   []string{"control-1"},
		Pools: []result.Pool{
			{Name: "core", Provider: "eks", Nodes: 2, MaxSurge: 2, MaxUnavailable: 1, Outcome: result.Complete, Seconds: new(300.0)},
			{Name: "batch", Provider: "karpenter", Nodes: 3, Spot: true, MaxSurge: 1, Outcome: result.Blocked},
		},
	}
	var cells []string
	for _, row := range PoolTable(u).Rows {
		for _, cell := range row {
			cells = append(cells, cell.Text)
		}
	}
	if got := fmt.Sprint(cells); got != "[core eks 2 2 1 5m batch (spot) karpenter 3 1 0 blocked]" {
		t.Errorf("got %s", got)
	}
	_, facts := UpgradeAnswer(u)
	if !slices.ContainsFunc(facts, func(f Fact) bool { return f.Label == "left alone" && f.Text[0].Text == "control-1, in no pool" }) {
		t.Errorf("got %+v", facts)
	}
}

func TestAPoolsLimitIsNoTeamsToMend(t *testing.T) {
	parts, _ := Parts(result.Maintenance{GroupBy: "team", Blockers: []result.Blocker{
		{Pod: "web-0", Group: "otters", Object: result.Object{Kind: "NodePool"}},
		{Pod: "db-0", Group: "herons", Object: result.Object{Kind: "PodDisruptionBudget"}},
	}})
	if len(parts) != 2 || parts[0].Blockers[0].Pod != "web-0" || parts[1].Title != "team: herons" {
		t.Errorf("got %+v", parts)
	}
}
