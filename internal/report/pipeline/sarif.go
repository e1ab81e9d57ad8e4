package pipeline

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rollcast/rollcast/internal/report"
	"github.com/rollcast/rollcast/result"
)

type object = map[string]any

// listIndex is left out of a fingerprint, as it changes when a container is added.
// Code scanning stores fingerprints, so what goes into one must never change.
var listIndex = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[\d+\]`) })

// SARIF writes a SARIF 2.1.0 log.
func SARIF(w io.Writer, forecasts report.Forecasts, docs []report.RuleDoc, version string) error {
	header, findings := findingsToReview(forecasts)
	rules := []object{}
	results := []object{}
	notifications := []object{}
	for _, doc := range docs {
		var help []string
		for _, section := range doc.Sections() {
			help = append(help, section[0]+": "+section[1])
		}
		rules = append(rules, object{
			"id": doc.ID, "shortDescription": object{"text": doc.Summary}, "fullDescription": object{"text": doc.Why},
			"help": object{"text": strings.Join(help, "\n\n")},
		})
	}
	occurrences := map[string]int{}
	for _, f := range findings {
		// No line or figure is in it, so it survives edits elsewhere.
		identity := fmt.Sprintf("%q", []string{f.Rule, path.Clean(f.File), f.Kind, f.Namespace, f.Name, listIndex().ReplaceAllString(f.Field, "[]")})
		occurrences[identity]++
		width := 0
		if len(f.Labels) > 0 {
			width = f.Labels[0].Width
		}
		results = append(results, object{
			"ruleId": f.Rule, "ruleIndex": slices.IndexFunc(docs, func(doc report.RuleDoc) bool { return doc.ID == f.Rule }),
			"level": f.Severity, "message": sarifMessage(findingMessage(f, header)), "locations": sarifLocations(f.Position, width),
			"partialFingerprints": object{"rollcast/v1": fmt.Sprintf("%.16x:%d", sha256.Sum256([]byte(identity)), occurrences[identity])},
		})
	}
	for _, u := range header.Unread {
		notifications = append(notifications, object{
			"level": "error", "message": sarifMessage(u.Reason + "; " + u.Remedy), "locations": sarifLocations(result.Position{File: u.File, Line: u.Line}, 0),
		})
	}
	for _, left := range header.NotAnalysed {
		notifications = append(notifications, object{"level": "warning", "message": sarifMessage(notAnalysedText(left)), "locations": sarifLocations(left.Position, 0)})
	}
	return JSON(w, object{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": []object{{
		"tool":        object{"driver": object{"name": "rollcast", "version": version, "rules": rules}},
		"invocations": []object{{"executionSuccessful": len(header.Unread) == 0, "toolExecutionNotifications": notifications}},
		"columnKind":  "unicodeCodePoints", "results": results, "properties": object{"coverage": header.Coverage},
	}}})
}

// sarifMessage escapes what SARIF would take for a link or a placeholder.
func sarifMessage(text string) object {
	return object{"text": strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(report.Clean(text))}
}

// sarifLocations has no region where the line is not known.
func sarifLocations(at result.Position, width int) []object {
	address := url.URL{Path: path.Clean(at.File)}
	if path.IsAbs(at.File) {
		address.Scheme = "file"
	}
	location := object{"artifactLocation": object{"uri": address.String()}}
	if column := max(at.Column, 1); at.Line > 0 {
		location["region"] = object{"startLine": at.Line, "startColumn": column, "endColumn": column + max(width, 1)}
	}
	return []object{{"physicalLocation": location}}
}
