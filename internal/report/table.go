package report

import "slices"

// Table aligns its first column to the left and the others to the right. A row of one cell is a heading.
type Table struct {
	Header []string
	Rows   [][]Span
	// LeftFrom, if set, is the first of the trailing columns that are text, and so aligned left.
	LeftFrom int
}

// Add appends a row.
func (t *Table) Add(cells ...Span) { t.Rows = append(t.Rows, cells) }

// DropIfEmpty takes a column out if no row has a value in it.
func (t *Table) DropIfEmpty(heading string) {
	column := slices.Index(t.Header, heading)
	hasValue := func(row []Span) bool { return column < len(row) && row[column].Text != "" && row[column] != NoValue }
	if slices.ContainsFunc(t.Rows, hasValue) {
		return
	}
	t.Header = slices.Delete(t.Header, column, column+1)
	for i, row := range t.Rows {
		if column < len(row) {
			t.Rows[i] = slices.Delete(row, column, column+1)
		}
	}
	if t.LeftFrom > column {
		t.LeftFrom--
	}
}
