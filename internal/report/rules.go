package report

import (
	"github.com/rollcast/rollcast/result"
)

// RuleDoc is a rule's doc, in plain text.
type RuleDoc struct {
	ID       string
	Severity result.Severity
	Summary  string
	Symptoms []string

	Why, Fires, Quiet, Fix, Example string
}

// Sections are pairs of a heading and its text.
func (d RuleDoc) Sections() [][2]string {
	return [][2]string{{"Why", d.Why}, {"Fires when", d.Fires}, {"Stays quiet when", d.Quiet}, {"Fix", d.Fix}}
}
