package report

// Series is a count over time.
type Series struct {
	Name  string
	Style Style
	// Points are in order of time; each value holds until the next.
	Points []Point
	// ShowDips draws each column's least value, so that a short dip is not lost.
	ShowDips bool
}

// Point is a count from some second on.
type Point struct {
	At    float64
	Value int
}

// Sample gives a value for each of count columns, which are step seconds wide.
func (s Series) Sample(count int, from, step float64) []int {
	columns := make([]int, count)
	next := 0
	value := s.Points[0].Value
	for i := range columns {
		least := value
		for ; next < len(s.Points) && s.Points[next].At < from+float64(i+1)*step; next++ {
			value = s.Points[next].Value
			least = min(least, value)
		}
		columns[i] = value
		if s.ShowDips {
			columns[i] = least
		}
	}
	return columns
}
