package manifest

import (
	"fmt"

	"github.com/rollcast/rollcast/internal/document"
)

// Verdict is what the API server does with a faulty field.
type Verdict int

// The verdicts.
const (
	Rejected Verdict = iota
	Unknown
	Dropped
)

// Problem is a field that does not reach the cluster as written.
type Problem struct {
	Verdict       Verdict
	At            document.Place
	Related       []document.Place
	Message, Help string
	// Harmless is set when nothing is lost, as when a key is written twice with one value.
	Harmless bool
	// Correction is the edits that do what Help says, if they are certain. Their Object is not set.
	Correction []Edit
}

// MostProblems is where looking for more stops. Each costs a search for what was meant.
const MostProblems = 200

// Reject records that the API server would refuse a field, and returns the problem so that more can be added.
func (o *Object) Reject(at document.Place, help, format string, args ...any) *Problem {
	if len(o.Problems) > MostProblems && o.Rejection() != nil {
		return &Problem{}
	}
	for i, known := range o.Problems {
		if known.Verdict == Rejected && known.At == at {
			return &o.Problems[i] // one complaint a field: the first is the cause
		}
	}
	o.Problems = append(o.Problems, Problem{Verdict: Rejected, At: at, Help: help, Message: fmt.Sprintf(format, args...)})
	return &o.Problems[len(o.Problems)-1]
}

// With names the other fields that have a part in the problem.
func (p *Problem) With(related ...document.Place) *Problem {
	p.Related = related
	return p
}

// Correct notes that a field should have a value, or be removed if that is nil.
func (p *Problem) Correct(at document.Place, value any) {
	if p.Correction == nil {
		p.Correction = []Edit{{Path: at.Path, Value: value}}
	}
}

// Rejection is the first reason for which the API server would refuse the object, or nil.
func (o *Object) Rejection() *Problem {
	for i, problem := range o.Problems {
		if problem.Verdict == Rejected {
			return &o.Problems[i]
		}
	}
	return nil
}

// RejectNegative refuses a number below 0.
func (o *Object) RejectNegative(field document.Field[int]) {
	if field.Value < 0 {
		o.Reject(field.Place, "write 0 or more", "%s cannot be %d", field.Key(), field.Value)
	}
}
