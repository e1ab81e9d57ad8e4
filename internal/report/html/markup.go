package html

import (
	"fmt"
	"html"
	"strings"

	"github.com/rollcast/rollcast/internal/report"
)

// markup is HTML or SVG. Only this file makes it from a string, and it escapes that string, so text
// from a manifest cannot become an element or an attribute.
type markup struct{ source string }

// attrs are pairs of a name, which is always a constant, and a value. An empty value leaves the pair out.
type attrs []string

func class(name string) attrs { return attrs{"class", name} }

func text(content string) markup { return markup{html.EscapeString(report.Clean(content))} }

func textf(format string, args ...any) markup { return text(fmt.Sprintf(format, args...)) }

// constant is for markup that is written in this package.
func constant(source literal) markup { return markup{string(source)} }

// literal cannot be given a variable of type string without a conversion that stands out.
type literal string

func join(parts ...markup) markup {
	var all strings.Builder
	for _, part := range parts {
		all.WriteString(part.source)
	}
	return markup{all.String()}
}

func el(tag literal, attributes attrs, children ...markup) markup {
	var out strings.Builder
	out.WriteString("<" + string(tag))
	for i := 0; i < len(attributes); i += 2 {
		if value := attributes[i+1]; value != "" {
			out.WriteString(" " + attributes[i] + `="` + text(value).source + `"`)
		}
	}
	out.WriteByte('>')
	for _, child := range children {
		out.WriteString(child.source)
	}
	if tag != "input" {
		out.WriteString("</" + string(tag) + ">")
	}
	return markup{out.String()}
}

func each[T any](items []T, render func(T) markup) markup {
	parts := make([]markup, len(items))
	for i, item := range items {
		parts[i] = render(item)
	}
	return join(parts...)
}

// when is its parts if the condition holds, and else nothing.
func when(condition bool, parts ...markup) markup {
	if !condition {
		return markup{}
	}
	return join(parts...)
}

var styleClasses = map[report.Style]string{report.Red: "bad", report.Yellow: "warn", report.Green: "good", report.Faint: "quiet", report.Cyan: "name", report.Bold: "strong", report.Blue: "info"}

// sentence is the shared wording, with a class for each style.
func sentence(spans ...report.Span) markup {
	return each(spans, func(s report.Span) markup {
		if s.Style == report.Plain {
			return text(s.Text)
		}
		return el("span", class(styleClasses[s.Style]), text(s.Text))
	})
}

// prose sets what is between backticks as code.
func prose(content string) markup {
	var parts []markup
	for i, part := range strings.Split(content, "`") {
		if i%2 == 1 {
			parts = append(parts, el("code", nil, text(part)))
		} else {
			parts = append(parts, text(part))
		}
	}
	return join(parts...)
}
