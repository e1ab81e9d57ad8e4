package report

import (
	"math"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

const (
	chartColumns = 80
	chartMargin  = 16
)

var eighths = []rune(" ▁▂▃▄▅▆▇█")

// series is a count over time.
type series struct {
	name  string
	style style
	// points are in order of time; each value holds until the next.
	points []point
	// showDips draws each column's least value, so that a short dip is not lost.
	showDips bool
}

type point struct {
	at    float64
	value int
}

func (p *page) rolloutChart(steps []result.Step) {
	all := []series{{name: "old", style: yellow}, {name: "new", style: cyan}, {name: "serving", style: green, showDips: true}}
	for _, step := range steps {
		for i, value := range []int{step.Old, step.New, step.Serving} {
			all[i].points = append(all[i].points, point{step.At, value})
		}
	}
	p.chart(all)
}

// chart draws each series on the same scales, one above the other.
func (p *page) chart(all []series) {
	top, end := 0, 0.0
	for _, s := range all {
		for _, at := range s.points {
			top, end = max(top, at.value), max(end, at.at)
		}
	}
	if top == 0 || end < 1 {
		return
	}
	// The first and last columns show the state before and after.
	const lead = 2
	step := end / (chartColumns - 2*lead)
	rows := min(top, 3)
	p.gap()
	for _, s := range all {
		columns := s.sample(-lead*step, step)
		for row := rows - 1; row >= 0; row-- {
			var bars strings.Builder
			for _, value := range columns {
				height := int(math.Ceil(float64(value) / float64(top) * float64(rows*8)))
				bars.WriteRune(eighths[min(max(height-row*8, 0), 8)])
			}
			label, axis := "", faint.of("%*s │", 5, "")
			if row == rows-1 {
				label, axis = s.name, faint.of("%*d ┤", 5, top)
			}
			p.line(plain.of("  %-7s", label), axis, s.style.is(bars.String()))
		}
		p.line(spaces(chartMargin-3), faint.of("0 └%s", strings.Repeat("─", chartColumns)))
	}
	const ticks = 4
	axis := []span{spaces(chartMargin + lead)}
	for i := range ticks + 1 {
		axis = append(axis, faint.of("%-*s", (chartColumns-2*lead)/ticks, words.Seconds(end*float64(i)/ticks)))
	}
	p.line(axis...)
}

func (s series) sample(from, step float64) []int {
	columns := make([]int, chartColumns)
	next, value := 0, s.points[0].value
	for i := range columns {
		least := value
		for ; next < len(s.points) && s.points[next].at < from+float64(i+1)*step; next++ {
			value = s.points[next].value
			least = min(least, value)
		}
		if columns[i] = value; s.showDips {
			columns[i] = least
		}
	}
	return columns
}
