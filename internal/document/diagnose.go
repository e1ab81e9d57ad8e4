package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/lazy"
)

// Unread reports a problem at a line counted from the start of the document.
func (d Document) Unread(line int, reason, remedy string) *Unread {
	return &Unread{File: d.file.Name, Line: d.line + max(line, 1) - 1, Reason: reason, Remedy: remedy}
}

// diagnose turns a parser's complaint into the mistake that people usually made.
func diagnose(doc Document, err error) *Unread {
	line := 1
	message := err.Error()
	var failure *yaml.LoadError
	if errors.As(err, &failure) {
		line = failure.Mark.Line
		message = failure.Message
		if failure.ContextMark.Line > 0 && (strings.Contains(message, "end of stream") || strings.Contains(message, "expected ':'")) {
			line = failure.ContextMark.Line // where the unfinished value began
		}
	}
	lines := bytes.Split(doc.text, []byte("\n"))
	if strings.Contains(message, "max depth") {
		return doc.Unread(line, nestingReason, nestingRemedy)
	}
	if problem := doc.PastedOutput(); problem != nil {
		return problem
	}
	if doc.list == nil && doc.LacksItsEnd() {
		return doc.CutOff()
	}
	if problem := brokenJSON(doc); problem != nil {
		return problem
	}
	if at := slices.IndexFunc(lines, func(l []byte) bool { return bytes.HasPrefix(l, []byte("<<<<<<< ")) }); at >= 0 {
		return doc.Unread(at+1, "a merge conflict is unresolved", "resolve it and remove the markers")
	}
	if at := slices.IndexFunc(lines, controlCharacter().Match); at >= 0 {
		return doc.Unread(at+1, "the line holds a control character",
			"remove it; if it is a colour code, save the output without colour")
	}
	// The parser notices bad indentation on its line or on the next.
	for at := max(line-2, 0); at < min(line+1, len(lines)); at++ {
		indent := lines[at][:len(lines[at])-len(bytes.TrimLeft(lines[at], " \t\u00a0"))]
		switch {
		case bytes.ContainsRune(indent, '\t'):
			return doc.Unread(at+1, "the line is indented with a tab", "YAML allows only spaces there; replace the tab")
		case bytes.ContainsRune(indent, '\u00a0') || bytes.Contains(lines[at], []byte(":\u00a0")):
			return noBreakSpace(doc, at+1)
		}
	}
	if strings.HasPrefix(message, "unknown anchor") {
		// The parser's message quotes the text, which can be a password that starts with "*".
		return doc.Unread(line, "an alias names no anchor of this document", "define the anchor above it, or quote a value that starts with *")
	}
	return doc.Unread(line, "not valid YAML: "+message, "check the indentation, colons and quotes on this line and the one above")
}

var (
	controlCharacter = lazy.Regexp(`[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]`)
	describeHeader   = lazy.Regexp(`(?m)^Name: +(\S+)\n(?:Namespace: +(\S+)|Roles:|Selector:|Labels:)`)
	tableHeader      = lazy.Regexp(`(?m)^(NAMESPACE +)?NAME {2,}[A-Z]`)
	noBreakIndent    = lazy.Regexp(`(?m)(^ *|:)\x{a0}`)
)

// NoBreakIndent finds no-break spaces that stand for indentation. Such text can parse, to something else than was meant.
func (d Document) NoBreakIndent() *Unread {
	at := noBreakIndent().FindIndex(d.text)
	if at == nil {
		return nil
	}
	return noBreakSpace(d, LineAt(d.text, at[0]))
}

func noBreakSpace(doc Document, line int) *Unread {
	return doc.Unread(line, "the line has no-break spaces, as text copied from a web page can be",
		"replace them with ordinary spaces")
}

// PastedOutput recognises what kubectl prints for people, and names the command that prints YAML.
func (d Document) PastedOutput() *Unread {
	if problem := d.unendedLog(); problem != nil {
		return problem
	}
	if match := describeHeader().FindSubmatchIndex(d.text); match != nil {
		kind := "KIND"
		for _, hint := range [][2]string{
			{"StrategyType:", "deployment"}, {"Desired Number of Nodes", "daemonset"},
			{"Update Strategy:", "statefulset"}, {"QoS Class:", "pod"}, {"Allowed disruptions:", "pdb"}, {"Roles:", "node"},
			{"TargetPort:", "service"}, {"Min replicas:", "hpa"},
		} {
			if bytes.Contains(d.text, []byte(hint[0])) {
				kind = hint[1]
				break
			}
		}
		command := fmt.Sprintf("kubectl get %s %s", kind, d.text[match[2]:match[3]])
		if match[4] >= 0 {
			command += " -n " + string(d.text[match[4]:match[5]])
		}
		return d.Unread(LineAt(d.text, match[0]), "this is `kubectl describe` output, not a manifest", "run instead: "+command+" -o yaml")
	}
	if match := tableHeader().FindIndex(d.text); match != nil {
		return d.Unread(LineAt(d.text, match[0]), "this is a `kubectl get` table, not a manifest", "run kubectl get again with -o yaml")
	}
	return nil
}

func brokenJSON(doc Document) *Unread {
	opening, ok := bytes.CutPrefix(bytes.TrimSpace(doc.text), []byte("{"))
	if !ok || !bytes.HasPrefix(bytes.TrimSpace(opening), []byte(`"`)) {
		return nil
	}
	var syntax *json.SyntaxError
	if !errors.As(json.Unmarshal(doc.text, new(json.RawMessage)), &syntax) {
		return nil
	}
	return doc.Unread(LineAt(doc.text, int(syntax.Offset)-1), "not valid JSON: "+syntax.Error(),
		"check the commas, quotes and brackets, and that the file is whole")
}

// LineAt is the line, counted from 1, that holds an offset.
func LineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:max(0, min(offset, len(text)))], []byte("\n"))
}
