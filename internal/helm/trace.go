package helm

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/rollcast/rollcast/internal/origin"
)

// tracer finds the origins of one release's output, by setting it beside the replay of its templates.
type tracer struct {
	release Release
	output  *origin.Text
	scopes  func() []scope

	mu      sync.Mutex
	replays map[string]*replay
	aligned map[*origin.Document]*alignment
}

// replay is what one template gives in this process.
type replay struct {
	template *origin.Text
	rope     origin.Rope
	// documents hold its lines, cut at each "---".
	documents [][]line
	skipped   []skipped
}

type line struct {
	text   string
	offset int
}

// alignment pairs the lines of one of helm's documents with those of the replay's that is most like it.
type alignment struct {
	replay *replay
	lines  []line
	real   []string
	// same pairs equal lines, and sameKey those that differ only after their key. Both go from helm's line to the replay's.
	same, sameKey map[int]int
}

func (t *tracer) trace(at origin.Spot) origin.Spot {
	doc := t.output.DocumentAt(at.Line)
	a := t.alignmentOf(doc)
	if a == nil {
		return origin.Spot{Text: t.release.Chart.files[ChartFile]}
	}
	from := a.locate(at.Line-doc.Line(), at)
	if from.Text == nil {
		return origin.Spot{Text: a.replay.template}
	}
	return from
}

func (a *alignment) locate(number int, at origin.Spot) origin.Spot {
	i, isSame := a.same[number]
	if !isSame {
		var hasKey bool
		i, hasKey = a.sameKey[number]
		if !hasKey {
			return origin.Spot{}
		}
	}
	l := a.lines[i]
	from := origin.OffsetOf(l.text, at.Column-1)
	to := origin.OffsetOf(l.text, at.Column-1+at.Width)
	isComputed := !isSame && from >= len(keyOf(l.text))
	if isComputed { // the replay could not work the value out, so the line that has its key is all that is known
		to = len(keyOf(l.text))
		from = to - len(strings.TrimLeft(keyOf(l.text), " -"))
	}
	spot, isDoubtful := a.replay.rope.From(l.offset+from, l.offset+to)
	hasTwin := slices.ContainsFunc(a.lines, func(other line) bool { return other != l && other.text == l.text })
	if isDoubtful && (!isSame || hasTwin) {
		return origin.Spot{}
	}
	spot.Computed = spot.Computed || isComputed
	return spot
}

func keyOf(text string) string {
	key, _, _ := strings.Cut(text, ": ")
	return key
}

// alignmentOf is nil for a document whose template is not known.
func (t *tracer) alignmentOf(doc *origin.Document) *alignment {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.aligned == nil {
		t.aligned = map[*origin.Document]*alignment{}
		t.replays = map[string]*replay{}
	}
	if doc == nil || t.aligned[doc] != nil {
		return t.aligned[doc]
	}
	name := t.sourceAbove(doc)
	if t.replays[name] == nil {
		t.replays[name] = t.release.replayOf(name, t.scopes())
	}
	if t.replays[name] == nil {
		return nil
	}
	t.aligned[doc] = align(t.replays[name], string(doc.Text()))
	return t.aligned[doc]
}

// sourceAbove is the template that helm last named. One that starts with a "---" of its own puts that in between.
func (t *tracer) sourceAbove(doc *origin.Document) string {
	name := doc.HelmSource()
	for number := doc.Line() - 1; name == "" && number > 0; number-- {
		if rest, found := strings.CutPrefix(string(t.output.File().Line(number)), "# Source: "); found {
			name = strings.TrimSpace(rest)
		}
	}
	return name
}

func align(s *replay, document string) *alignment {
	a := &alignment{replay: s}
	has := map[string]bool{}
	for text := range strings.Lines(document) {
		text = strings.TrimRight(text, " \n")
		a.real = append(a.real, text)
		has[text] = true
	}
	best := 0
	for _, lines := range s.documents {
		score := 0
		for _, l := range lines {
			if has[l.text] {
				score += 2
			} else {
				score--
			}
		}
		if score > best {
			best = score
			a.lines = lines
		}
	}
	a.same = a.pair(func(text string) string { return text })
	a.sameKey = a.pair(keyOf)
	return a
}

// pair finds the longest run of lines that both sides have, by some part of each line.
func (a *alignment) pair(part func(string) string) map[int]int {
	var own, helms []string
	for _, l := range a.lines {
		own = append(own, part(l.text))
	}
	for _, text := range a.real {
		helms = append(helms, part(text))
	}
	pairs := map[int]int{}
	i := 0
	j := 0
	end := lcs.Diff{Start: len(own), End: len(own), ReplStart: len(helms), ReplEnd: len(helms)}
	for _, difference := range append(lcs.DiffLines(own, helms), end) {
		for ; i < difference.Start; i, j = i+1, j+1 {
			pairs[j] = i
		}
		i = difference.End
		j = difference.ReplEnd
	}
	return pairs
}

func (s *replay) cutIntoDocuments() {
	s.documents = [][]line{nil}
	offset := 0
	for text := range strings.Lines(s.rope.String()) {
		last := len(s.documents) - 1
		if strings.HasPrefix(text, "---") {
			s.documents = append(s.documents, nil)
		} else if strings.TrimSpace(text) != "" {
			s.documents[last] = append(s.documents[last], line{text: strings.TrimRight(text, " \n"), offset: offset})
		}
		offset += len(text)
	}
}

func (t *tracer) unset(at origin.Spot, key string) (paths [][]string) {
	a := t.alignmentOf(t.output.DocumentAt(at.Line))
	for _, s := range cmp.Or(a, &alignment{replay: &replay{}}).replay.skipped {
		isListed := slices.ContainsFunc(paths, func(path []string) bool { return slices.Equal(path, s.path) })
		if s.key == key && !isListed {
			paths = append(paths, s.path)
		}
	}
	return paths
}

func (t *tracer) pathOf(at origin.Spot) []string {
	for _, s := range t.scopes() {
		if at.Known() && at.Text == s.chart.files["values.yaml"] {
			if _, found := at.Find(); found.Value != nil {
				return slices.Concat(s.under, found.Steps)
			}
		}
	}
	return nil
}
