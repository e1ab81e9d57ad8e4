package text

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/internal/words"
	"github.com/rollcast/rollcast/result"
)

const (
	chartColumns = 80
	chartMargin  = 12
)

var eighths = []rune(" ▁▂▃▄▅▆▇█")

func (p *printer) rolloutChart(steps []result.Step, traffic *result.Traffic) {
	all := []report.Series{{Name: "old", Style: report.Yellow}, {Name: "new", Style: report.Cyan}, {Name: "serving", Style: report.Green, ShowDips: true}}
	for _, step := range steps {
		for i, value := range []int{step.Old, step.New, step.Serving} {
			all[i].Points = append(all[i].Points, report.Point{At: step.At, Value: value})
		}
	}
	var failing []result.FailingSpan
	if traffic != nil {
		failing = traffic.Failing
	}
	p.chart(all, failing...)
}

// chart draws each series on the same scales, one above the other, and below them when requests fail.
func (p *printer) chart(all []report.Series, failing ...result.FailingSpan) {
	top := 0
	end := 0.0
	for _, s := range all {
		for _, at := range s.Points {
			end = max(end, at.At)
		}
	}
	for _, span := range failing {
		end = max(end, span.To)
	}
	if end < 1 {
		return
	}
	// The first and last columns show the state before and after.
	const lead = 4
	step := end / (chartColumns - 2*lead)
	sampled := make([][]int, len(all))
	for i, s := range all {
		sampled[i] = s.Sample(chartColumns, -lead*step, step)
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
				label = s.Name
			}
			p.line(report.Plain.Of("  %-*s", chartMargin-3, label), report.Faint.Is("│"), s.Style.Is(bars.String()))
		}
		p.line(spaces(chartMargin-1), report.Faint.Of("└%s", baseline(columns)))
	}
	if len(failing) > 0 {
		band := []rune(strings.Repeat(" ", chartColumns))
		for _, span := range failing {
			for column := int(span.From / step); float64(column)*step < span.To; column++ {
				band[lead+column] = '▒'
			}
		}
		p.line(report.Plain.Of("  %-*s", chartMargin-2, "failing"), report.Red.Is(strings.TrimRight(string(band), " ")))
	}
	const ticks = 4
	axis := []report.Span{spaces(chartMargin + lead)}
	for i := range ticks + 1 {
		axis = append(axis, report.Faint.Of("%-*s", (chartColumns-2*lead)/ticks, words.Seconds(end*float64(i)/ticks)))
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
