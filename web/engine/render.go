package engine

import (
	"path"
	"regexp"
	"slices"

	"github.com/rollcast/rollcast/result"
)

// Render is input that only another program can turn into manifests, with the command that does.
type Render struct {
	Files   []string `json:"files"`
	What    string   `json:"what"`
	Command string   `json:"command"`
}

var (
	kustomizationName = regexp.MustCompile(`(?i)^kustomization(\.ya?ml)?$`)
	kustomizationText = regexp.MustCompile(`(?m)^(apiVersion: *["']?kustomize\.config\.k8s\.io/|(resources|bases):\s*\n\s*- *[\w./"'-]+\s*$)`)
	chartName         = regexp.MustCompile(`^(Chart|values(\W.*)?)\.ya?ml$|\.tpl$`)
	chartText         = regexp.MustCompile(`(?m)^(replicaCount:|appVersion:|apiVersion: *v2\s*$)|\{\{[^}]*(\.Values|\.Release|include ")`)
	hasKind           = regexp.MustCompile(`(?m)^kind:`)
	chartOutput       = regexp.MustCompile(`(?m)^# Source: `)
)

// renders goes by a file's text only where that is unread, as a rendered manifest can hold a template in a ConfigMap.
func renders(files []File, unread []result.Unread) []Render {
	kustomization := Render{What: "a kustomization", Command: "kubectl kustomize ."}
	chart := Render{What: "part of a Helm chart", Command: "helm template my-release ./my-chart"}
	for _, file := range files {
		name := path.Base(file.Name)
		isUnread := slices.ContainsFunc(unread, func(u result.Unread) bool { return u.File == file.Name })
		switch {
		case kustomizationName.MatchString(name) || isUnread && kustomizationText.MatchString(file.Text):
			kustomization.Files = append(kustomization.Files, file.Name)
		case chartName.MatchString(name) && !hasKind.MatchString(file.Text),
			isUnread && chartText.MatchString(file.Text) && !chartOutput.MatchString(file.Text):
			chart.Files = append(chart.Files, file.Name)
		}
	}
	return slices.DeleteFunc([]Render{kustomization, chart}, func(r Render) bool { return len(r.Files) == 0 })
}
