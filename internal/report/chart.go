package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

const (
	chartColumns = 80
	chartMargin  = 12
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

func (p *printer) rolloutChart(steps []result.Step) {
	all := []series{{name: "old", style: yellow}, {name: "new", style: cyan}, {name: "serving", style: green, showDips: true}}
	for _, step := range steps {
		for i, value := range []int{step.Old, step.New, step.Serving} {
			all[i].points = append(all[i].points, point{at: step.At, value: value})
		}
	}
	p.chart(all)
}

// chart draws each series on the same scales, one above the other.
func (p *printer) chart(all []series) {
	top, end := 0, 0.0
	for _, s := range all {
		for _, at := range s.points {
			end = max(end, at.at)
		}
	}
	if end < 1 {
		return
	}
	// The first and last columns show the state before and after.
	const lead = 4
	step := end / (chartColumns - 2*lead)
	sampled := make([][]int, len(all))
	for i, s := range all {
		sampled[i] = s.sample(chartColumns, -lead*step, step)
		top = max(top, slices.Max(sampled[i]))
	}
	rows := min(max(top, 1), 3)
	p.gap()
	for i, s := range all {
		columns := sampled[i]
		for row := rows - 1; row >= 0; row-- {
			var bars strings.Builder
			for _, value := range columns {
				height := int(math.Ceil(float64(value) / float64(max(top, 1)) * float64(rows*8)))
				bars.WriteRune(eighths[min(max(height-row*8, 0), 8)])
			}
			label := ""
			if row == 0 {
				label = s.name
			}
			p.line(plain.of("  %-*s", chartMargin-3, label), faint.is("│"), s.style.is(bars.String()))
		}
		p.line(spaces(chartMargin-1), faint.of("└%s", baseline(columns)))
	}
	const ticks = 4
	axis := []span{spaces(chartMargin + lead)}
	for i := range ticks + 1 {
		axis = append(axis, faint.of("%-*s", (chartColumns-2*lead)/ticks, words.Seconds(end*float64(i)/ticks)))
	}
	p.line(axis...)
}

// baseline writes each value under the column where it begins, if it lasts long enough for its digits.
func baseline(columns []int) string {
	var line strings.Builder
	for from, to := 0, 0; from < len(columns); from = to {
		for to < len(columns) && columns[to] == columns[from] {
			to++
		}
		label := strconv.Itoa(columns[from])
		if len(label) >= to-from {
			label = ""
		}
		line.WriteString(label + strings.Repeat("─", to-from-len(label)))
	}
	return line.String()
}

func (s series) sample(count int, from, step float64) []int {
	columns := make([]int, count)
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
