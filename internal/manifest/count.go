package manifest

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/document"
)

// Count is a number of pods or nodes, or a percentage of them.
type Count struct {
	Number  int
	Percent bool
}

// ParseCount reads 3 or 25%.
func ParseCount(text string) (Count, error) {
	digits, percent := strings.CutSuffix(text, "%")
	number, err := strconv.ParseUint(digits, 10, 31)
	if err != nil {
		return Count{}, fmt.Errorf("%q is not a whole number or a whole percentage, such as 2 or 25%%", text)
	}
	return Count{int(number), percent}, nil
}

func (c Count) String() string {
	if c.Percent {
		return strconv.Itoa(c.Number) + "%"
	}
	return strconv.Itoa(c.Number)
}

// Up resolves the count against a total, rounding a percentage up.
func (c Count) Up(total int) int { return c.resolve(total, true) }

// Down resolves the count against a total, rounding a percentage down.
func (c Count) Down(total int) int { return c.resolve(total, false) }

func (c Count) resolve(total int, roundUp bool) int {
	if !c.Percent {
		return max(c.Number, 0)
	}
	share := float64(c.Number) * float64(total) / 100
	if roundUp {
		return int(math.Ceil(share))
	}
	return int(math.Floor(share))
}

func (d decoder) count(c document.Cursor, fallback Count) document.Field[Count] {
	field := document.Field[Count]{Value: fallback, Place: c.Place()}
	if c.IsPlaceholder() {
		field.Written = false
		field.Unknown = true
		return field
	}
	if c.Type() != document.StringType {
		number := c.IntOr(0)
		field.Written = number.Written
		if field.Written {
			field.Value = Count{Number: number.Value}
		}
		return field
	}
	count, err := ParseCount(c.Text())
	switch {
	case err != nil:
		field.Written = false
		d.object.Reject(c.Place(), "write a whole number, or a whole percentage such as 25%",
			"%s cannot be %s", field.Key(), c.Describe())
	case !count.Percent:
		field.Value = count
		d.object.Reject(c.Place(), fmt.Sprintf("write %d without quotes, or %d%%", count.Number, count.Number),
			"%s is quoted, so it must be a percentage", field.Key())
	default:
		field.Value = count
	}
	return field
}
