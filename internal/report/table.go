package report

// Table aligns its first column to the left and the others to the right. A row of one cell is a heading.
type Table struct {
	Header []string
	Rows   [][]Span
	// LeftFrom, if set, is the first of the trailing columns that are text, and so aligned left.
	LeftFrom int
}

// Add appends a row.
func (t *Table) Add(cells ...Span) { t.Rows = append(t.Rows, cells) }
