package html

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
)

// lanes is a picture of things over time. Across, everything is placed in percentages, so that the
// picture stretches and its text does not.
type lanes struct {
	title string
	end   float64
	rows  []lane
	// curves are drawn below the lanes, on the same time axis.
	curves []report.Series
	// target is a level to mark among the curves.
	target int
	// tall makes room above each bar for the names of marks.
	tall bool
}

type lane struct {
	label string
	bars  []bar
	marks []mark
}

// barStyle is how a bar is drawn. Each differs from the others of its picture in shape, and not in colour alone.
type barStyle struct {
	class, meaning string
	// thickness is a share of the lane's.
	thickness float64
}

type bar struct {
	from, to float64
	style    barStyle
	// shade picks among the style's colours.
	shade string
}

// mark is a moment: a glyph on the lane, or a named line through it.
type mark struct {
	at                 float64
	glyph, name, class string
	meaning            string
}

// axisEnd leaves a little room after the last event.
func axisEnd(last float64) float64 { return math.Round(max(last*1.06, 1)*100) / 100 }

func position(at, end float64) string { return number(100*min(max(at/end, 0), 1)) + "%" }

func number(value float64) string { return strconv.FormatFloat(math.Round(value*100)/100, 'f', -1, 64) }

// tickEvery is a round interval that gives at most five ticks.
func tickEvery(end float64) float64 {
	for _, step := range []float64{0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200} {
		if end/step <= 5 {
			return step
		}
	}
	return 86400 * math.Ceil(end/5/86400)
}

func (l lanes) draw() markup {
	const curveHeight, gap, axisHeight = 84, 18, 22
	pitch := 22.0
	thickness := 14.0
	switch {
	case l.tall:
		pitch = 42
		thickness = 18
	case len(l.rows) > 16:
		pitch = 15
		thickness = 10
	}
	bottom := pitch * float64(len(l.rows))
	var drawn []markup
	for i, row := range l.rows {
		drawn = append(drawn, l.drawLane(row, pitch*float64(i+1)-thickness/2-4, thickness))
	}
	if len(l.curves) > 0 {
		drawn = append(drawn, l.drawCurves(bottom+gap, curveHeight))
		bottom += gap + curveHeight
	}
	var grid []markup
	for at, step := 0.0, tickEvery(l.end); at <= l.end; at += step {
		x := position(at, l.end)
		grid = append(grid, el("line", attrs{"class", "grid", "x1", x, "x2", x, "y1", "0", "y2", number(bottom + 4)}),
			el("text", attrs{"class", "tick", "x", x, "y", number(bottom + 17)}, text(words.Seconds(at))))
	}
	cursor := when(len(l.curves) > 0, el("line", attrs{"class", "cursor", "x1", "0", "x2", "0", "y1", "0", "y2", number(bottom + 4)}))
	return el("figure", class("picture"),
		el("svg", attrs{"role", "img", "aria-label", l.title, "height", number(bottom + axisHeight)}, join(grid...), join(drawn...), cursor),
		el("figcaption", nil, l.legend()))
}

// shorten keeps the end of a name, which is what tells pods and nodes apart.
func shorten(label string) string {
	const longest = 15
	if runes := []rune(label); len(runes) > longest {
		return "…" + string(runes[len(runes)-longest+1:])
	}
	return label
}

func (l lanes) drawLane(row lane, middle, thickness float64) markup {
	label := el("text", attrs{"class", "lane", "x", "-8", "y", number(middle + 4)}, el("title", nil, text(row.label)), text(shorten(row.label)))
	bars := each(row.bars, func(b bar) markup {
		const thinnest = 0.004 // of the axis, so that a brief phase still shows
		to := min(b.to, l.end)
		return when(to > b.from, el("rect", attrs{
			"class", strings.TrimSpace(b.style.class + " " + b.shade), "x", position(b.from, l.end), "width", position(max(to-b.from, thinnest*l.end), l.end),
			"y", number(middle - thickness*b.style.thickness/2), "height", number(thickness * b.style.thickness), "rx", "2",
		}, el("title", nil, textf("%s: %s, from %s", row.label, b.style.meaning, words.Between(b.from, to)))))
	})
	marks := each(row.marks, func(m mark) markup {
		x := position(m.at, l.end)
		if m.glyph != "" {
			return el("text", attrs{"class", "glyph " + m.class, "x", x, "y", number(middle + 4.5)}, text(m.glyph))
		}
		anchor := map[bool]string{false: "start", true: "end"}[m.at > 0.6*l.end]
		top := middle - thickness/2
		return join(el("line", attrs{"class", "moment " + m.class, "x1", x, "x2", x, "y1", number(top - 3), "y2", number(top + thickness + 2)}),
			el("text", attrs{"class", "moment-name " + m.class, "x", x, "y", number(top - 6), "text-anchor", anchor}, text(m.name)))
	})
	return join(label, bars, marks)
}

func (l lanes) drawCurves(top, height float64) markup {
	const columns = 600
	peak := max(l.target, 1)
	sampled := make([][]int, len(l.curves))
	for i, s := range l.curves {
		sampled[i] = s.Sample(columns, 0, l.end/columns)
		peak = max(peak, slices.Max(sampled[i]))
	}
	var paths []markup
	for i, s := range l.curves {
		var d strings.Builder
		fmt.Fprintf(&d, "M0 %d", peak-sampled[i][0])
		for x, value := range sampled[i] {
			if x > 0 && value != sampled[i][x-1] {
				fmt.Fprintf(&d, "H%dV%d", x, peak-value)
			}
		}
		fmt.Fprintf(&d, "H%d", columns)
		if s.ShowDips {
			paths = append(paths, el("path", attrs{"class", "area", "d", fmt.Sprintf("%sV%dH0Z", &d, peak)}))
		}
		paths = append(paths, el("path", attrs{"class", "curve " + s.Name, "d", d.String()}))
	}
	var levels []markup
	for _, level := range slices.Compact([]int{0, l.target, peak}) {
		y := top + height*float64(peak-level)/float64(peak)
		levels = append(levels, el("line", attrs{"class", "grid", "x1", "0", "x2", "100%", "y1", number(y), "y2", number(y)}))
		if level == l.target {
			levels = append(levels, el("text", attrs{"class", "lane", "x", "-8", "y", number(y + 4)}, textf("%d wanted", level)))
		} else if level == 0 || y+11 < top+height*float64(peak-l.target)/float64(peak) {
			levels = append(levels, el("text", attrs{"class", "lane", "x", "-8", "y", number(y + 4)}, textf("%d", level)))
		}
	}
	return join(join(levels...), el("svg", attrs{
		"y", number(top), "width", "100%", "height", number(height), "viewBox", fmt.Sprintf("0 0 %d %d", columns, peak), "preserveAspectRatio", "none",
		"aria-hidden", "true",
	}, paths...))
}

// legend explains the bars and glyphs that the picture uses.
func (l lanes) legend() markup {
	var keys []markup
	seen := map[string]bool{"": true}
	add := func(meaning string, sample markup) {
		if !seen[meaning] {
			seen[meaning] = true
			keys = append(keys, el("span", nil, el("svg", attrs{"width", "18", "height", "14", "aria-hidden", "true"}, sample), text(meaning)))
		}
	}
	for _, row := range l.rows {
		for _, b := range row.bars {
			if min(b.to, l.end) > b.from {
				add(b.style.meaning, el("rect", attrs{"class", b.style.class, "x", "1", "width", "16", "y", number(7 - 6*b.style.thickness), "height", number(12 * b.style.thickness), "rx", "2"}))
			}
		}
		for _, m := range row.marks {
			add(m.meaning, el("text", attrs{"class", "glyph " + m.class, "x", "9", "y", "11.5"}, text(m.glyph)))
		}
	}
	for _, s := range l.curves {
		add(s.Name, el("path", attrs{"class", "curve " + s.Name, "d", "M0 7H18"}))
	}
	return join(keys...)
}

// mostLanes is how many lanes a picture has before they fold into bands.
const mostLanes = 36

// bands folds runs of alike lanes, and shows each by its middle one.
func bands(rows []lane, kind func(i int) string) []lane {
	if len(rows) <= mostLanes {
		return rows
	}
	size := (len(rows) + mostLanes*2/3 - 1) / (mostLanes * 2 / 3)
	var folded []lane
	for from, to := 0, 0; from < len(rows); from = to {
		for to < len(rows) && to-from < size && kind(to) == kind(from) {
			to++
		}
		band := rows[(from+to)/2]
		band.label = fmt.Sprintf("%s ×%d", kind(from), to-from)
		folded = append(folded, band)
	}
	return folded
}
