package manifest

import (
	"slices"

	"github.com/rollcast/rollcast/internal/document"
)

// Surroundings are the objects that decide what happens to a replacement pod. They are read for that
// alone: they are not checked, and two of one name are no sign of two environments.
type Surroundings struct {
	Volumes         []*Volume
	PriorityClasses []*PriorityClass
	LimitRanges     []*LimitRange
	Namespaces      []*Namespace
	// WebhookConfigurations are of both kinds, and Webhooks lists theirs.
	WebhookConfigurations []*WebhookConfiguration
	// Definitions are only those read from a cluster. In a bundle they are skimmed.
	Definitions []*Definition
	Revisions   []*ControllerRevision
	NodePools   []*NodePool
	NodeClaims  []*NodeClaim
	// AnalysisTemplates are of both kinds.
	AnalysisTemplates []*AnalysisTemplate
}

// Namespace is a Namespace, of which the labels matter.
type Namespace struct{ Object }

// surroundingKinds decode each such kind, by group/kind.
var surroundingKinds = map[string]func(decoder, document.Cursor) Typed{
	"/PersistentVolume":               decoder.volume,
	"/LimitRange":                     decoder.limitRange,
	"/Namespace":                      decoder.namespace,
	"scheduling.k8s.io/PriorityClass": decoder.priorityClass,
	"apps/ControllerRevision":         decoder.controllerRevision,
	"karpenter.sh/NodePool":           decoder.nodePool,
	"karpenter.sh/NodeClaim":          decoder.nodeClaim,

	ArgoGroup + "/" + AnalysisTemplateKind:        decoder.analysisTemplate,
	ArgoGroup + "/" + ClusterAnalysisTemplateKind: decoder.analysisTemplate,

	"admissionregistration.k8s.io/ValidatingWebhookConfiguration": decoder.webhookConfiguration,
	"admissionregistration.k8s.io/MutatingWebhookConfiguration":   decoder.webhookConfiguration,
}

// surrounding returns nil for any other kind.
func (d decoder) surrounding(c document.Cursor) Typed {
	o := d.object
	if o.Kind == definitionKind && o.UID != "" {
		return d.definition(c)
	}
	if decode := surroundingKinds[o.Group()+"/"+o.Kind]; decode != nil {
		return decode(d, c)
	}
	return nil
}

// clusterScoped is the object without the namespace that a flag or a tool gave it.
func (d decoder) clusterScoped() Object {
	o := *d.object
	o.Namespace = ""
	return o
}

func (d decoder) namespace(document.Cursor) Typed { return &Namespace{Object: d.clusterScoped()} }

func (s *Surroundings) add(object any) {
	switch o := object.(type) {
	case *Volume:
		s.Volumes = append(s.Volumes, o)
	case *PriorityClass:
		s.PriorityClasses = append(s.PriorityClasses, o)
	case *LimitRange:
		s.LimitRanges = append(s.LimitRanges, o)
	case *Namespace:
		s.Namespaces = append(s.Namespaces, o)
	case *WebhookConfiguration:
		s.WebhookConfigurations = append(s.WebhookConfigurations, o)
	case *Definition:
		s.Definitions = append(s.Definitions, o)
	case *ControllerRevision:
		s.Revisions = append(s.Revisions, o)
	case *NodePool:
		s.NodePools = append(s.NodePools, o)
	case *NodeClaim:
		s.NodeClaims = append(s.NodeClaims, o)
	case *AnalysisTemplate:
		s.AnalysisTemplates = append(s.AnalysisTemplates, o)
	}
}

// SurroundingObjects lists them all.
func (s *Surroundings) SurroundingObjects() []*Object {
	return slices.Concat(metas(s.Volumes), metas(s.PriorityClasses), metas(s.LimitRanges), metas(s.Namespaces),
		metas(s.WebhookConfigurations), metas(s.Definitions), metas(s.Revisions), metas(s.NodePools), metas(s.NodeClaims), metas(s.AnalysisTemplates))
}

func (s *Surroundings) with(applied *Surroundings) Surroundings {
	return Surroundings{
		Volumes:               overlay(s.Volumes, applied.Volumes, nil),
		PriorityClasses:       overlay(s.PriorityClasses, applied.PriorityClasses, nil),
		LimitRanges:           overlay(s.LimitRanges, applied.LimitRanges, nil),
		Namespaces:            overlay(s.Namespaces, applied.Namespaces, nil),
		WebhookConfigurations: overlay(s.WebhookConfigurations, applied.WebhookConfigurations, nil),
		Definitions:           overlay(s.Definitions, applied.Definitions, nil),
		Revisions:             overlay(s.Revisions, applied.Revisions, nil),
		NodePools:             overlay(s.NodePools, applied.NodePools, nil),
		NodeClaims:            overlay(s.NodeClaims, applied.NodeClaims, nil),
		AnalysisTemplates:     overlay(s.AnalysisTemplates, applied.AnalysisTemplates, nil),
	}
}
