package whatif

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rollcast/rollcast/internal/admission"
	"github.com/rollcast/rollcast/internal/config"
	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/words"
)

// trial is a private copy of a Spec, being edited.
type trial struct {
	Spec
	main    *manifest.Container
	version manifest.Version
	at      document.Place
}

// tryable is a setting that can be tried, and the test for the kinds that have it; nil means all.
type tryable struct {
	has func(*manifest.WorkloadKind) bool
	set func(t *trial, value string) error
}

func tryables() map[string]tryable {
	surges := func(kind *manifest.WorkloadKind) bool { return kind.Surges }
	hasDeadline := func(kind *manifest.WorkloadKind) bool { return kind.HasDeadline }
	hasOrdinals := func(kind *manifest.WorkloadKind) bool { return kind.Ordinals }
	scales := func(kind *manifest.WorkloadKind) bool { return kind.Scales }
	all := map[string]tryable{
		"maxSurge": {surges, func(t *trial, v string) error { return t.count(&t.MaxSurge, v) }},
		"maxUnavailable": {nil, func(t *trial, v string) error {
			if t.Descriptor().Ordinals && !t.UnavailableGate {
				return fmt.Errorf("a StatefulSet's maxUnavailable is dropped in Kubernetes %s; try --kube-version 1.37", t.version)
			}
			return t.count(&t.MaxUnavailable, v)
		}},
		"minReadySeconds":               {nil, func(t *trial, v string) error { return t.seconds(&t.MinReady, v) }},
		"progressDeadlineSeconds":       {hasDeadline, func(t *trial, v string) error { return t.seconds(&t.Deadline, v) }},
		"terminationGracePeriodSeconds": {nil, func(t *trial, v string) error { return t.seconds(&t.Template.Grace, v) }},
		"partition":                     {hasOrdinals, func(t *trial, v string) error { return t.number(&t.Partition, v) }},
		"podManagementPolicy": {hasOrdinals, func(t *trial, v string) error {
			t.PodManagement = document.Field[string]{Value: v, Place: t.at}
			return nil
		}},
		"strategy": {func(kind *manifest.WorkloadKind) bool { return kind.Controller != manifest.ArgoController }, func(t *trial, v string) error {
			t.Strategy = document.Field[string]{Value: v, Place: t.at}
			t.Rolling = document.Place{}
			if t.Descriptor().OnEachNode && t.MaxSurge.Value.Number == 0 && t.MaxUnavailable.Value.Number == 0 {
				t.MaxUnavailable.Value.Number = 1 // left unread under OnDelete
			}
			return nil
		}},
		"replicas": {scales, func(t *trial, v string) error {
			err := t.number(&t.Workload.Replicas, v)
			t.Replicas = t.Workload.Replicas.Value
			return err
		}},
		"preStop.sleep": {nil, (*trial).sleep},
	}
	for _, name := range []string{"startup", "liveness", "readiness"} {
		all[name+"Probe"] = tryable{nil, func(t *trial, v string) error {
			if v != "none" {
				return fmt.Errorf("write %sProbe=none, or set one of its fields, as in %[1]sProbe.periodSeconds=2", name)
			}
			*t.probeSlot(name) = nil
			return nil
		}}
		all[name+"Probe.initialDelaySeconds"] = tryable{nil, func(t *trial, v string) error { return t.seconds(&t.probe(name).Delay, v) }}
		all[name+"Probe.periodSeconds"] = tryable{nil, func(t *trial, v string) error { return t.positive(&t.probe(name).Period, v) }}
		all[name+"Probe.failureThreshold"] = tryable{nil, func(t *trial, v string) error { return t.positive(&t.probe(name).Failures, v) }}
		all[name+"Probe.successThreshold"] = tryable{nil, func(t *trial, v string) error { return t.positive(&t.probe(name).Successes, v) }}
	}
	return all
}

// TryFields lists the settings that Try takes.
func TryFields() []string { return slices.Sorted(maps.Keys(tryables())) }

// Try returns the spec with some FIELD=VALUE settings changed. Probes and hooks are the main container's.
func (s Spec) Try(settings []string, version manifest.Version) (Spec, error) {
	if len(settings) == 0 {
		return s, nil
	}
	if s.App.Main == nil {
		return s, fmt.Errorf("--try: %s has no container", s.ID())
	}
	t := s.copyForTrial(version)
	before := s.rejections(version)
	for _, setting := range settings {
		if err := t.apply(setting); err != nil {
			return s, fmt.Errorf("--try %s: %w", setting, err)
		}
	}
	for _, problem := range t.rejections(version) {
		if !slices.ContainsFunc(before, func(known manifest.Problem) bool { return known.Message == problem.Message }) {
			return s, fmt.Errorf("--try %s: the API server would reject that for %s: %s; %s", strings.Join(settings, " "), s.ID(), problem.Message, problem.Help)
		}
	}
	return t.Spec, nil
}

func (s Spec) rejections(version manifest.Version) []manifest.Problem {
	fresh := s.Clone()
	fresh.Problems = nil
	fresh.InvalidSpec = nil
	admission.ValidateWorkload(fresh, version)
	if fresh.InvalidSpec != nil {
		return append(fresh.Problems, *fresh.InvalidSpec)
	}
	return fresh.Problems
}

func (s Spec) copyForTrial(version manifest.Version) *trial {
	workload := s.Clone()
	template := *s.Template
	main := *s.App.Main
	template.Containers = slices.Clone(template.Containers)
	template.Containers[slices.Index(template.Containers, s.App.Main)] = &main
	workload.Template = &template
	return &trial{Spec: Spec{Workload: workload, App: s.App.WithTemplate(&template), Replicas: s.Replicas}, main: &main, version: version}
}

func (t *trial) apply(setting string) error {
	path, value, ok := strings.Cut(setting, "=")
	if !ok {
		return errors.New("write it as FIELD=VALUE, such as maxSurge=100%")
	}
	// The whole path works too, as in spec.strategy.rollingUpdate.maxSurge.
	all := tryables()
	key := strings.NewReplacer("updateStrategy.type", "strategy", "strategy.type", "strategy").Replace(path)
	for all[key].set == nil && strings.Contains(key, ".") {
		_, key, _ = strings.Cut(key, ".")
	}
	field, known := all[key]
	switch {
	case !known:
		return fmt.Errorf("%q cannot be tried; %s", path, words.Suggest(path, TryFields()))
	case field.has != nil && !field.has(t.Descriptor()):
		return fmt.Errorf("%s has no %s", t.ID(), key)
	case strings.HasPrefix(key, "max") && t.Argo != nil && t.Argo.Switches:
		return fmt.Errorf("%s switches its traffic between whole sets, and ignores %s", t.ID(), key)
	case strings.HasPrefix(key, "max") && !t.HasLimits():
		return fmt.Errorf("%s uses %s; put --try strategy=RollingUpdate first", t.ID(), t.Strategy.Value)
	}
	t.at = document.Flag("--try " + key)
	return field.set(t, value)
}

func (t *trial) count(field *document.Field[manifest.Count], value string) error {
	count, err := manifest.ParseCount(value)
	*field = document.Field[manifest.Count]{Value: count, Place: t.at}
	return err
}

func (t *trial) number(field *document.Field[int], value string) error {
	number, err := strconv.ParseUint(value, 10, 31)
	if err != nil {
		return fmt.Errorf("%q is not a whole number", value)
	}
	*field = document.Field[int]{Value: int(number), Place: t.at}
	return nil
}

// seconds also takes a duration, such as 2m.
func (t *trial) seconds(field *document.Field[int], value string) error {
	if seconds, err := config.ParseSeconds(value); err == nil {
		value = strconv.FormatFloat(seconds, 'f', -1, 64)
	}
	return t.number(field, value)
}

func (t *trial) positive(field *document.Field[int], value string) error {
	if err := t.seconds(field, value); err != nil || field.Value > 0 {
		return err
	}
	return errors.New("it must be 1 or more")
}

func (t *trial) sleep(value string) error {
	t.main.PreStop = &manifest.Hook{At: t.at, Action: manifest.Action{Handlers: []document.Place{t.at.Child("sleep")}}}
	return t.seconds(&t.main.PreStop.Seconds, value)
}

func (t *trial) probeSlot(name string) **manifest.Probe {
	return map[string]**manifest.Probe{"startup": &t.main.Startup, "liveness": &t.main.Liveness, "readiness": &t.main.Readiness}[name]
}

// probe returns a copy that may be edited, or a new probe with the default timings.
func (t *trial) probe(name string) *manifest.Probe {
	slot := t.probeSlot(name)
	if *slot == nil {
		*slot = manifest.DefaultProbe(name, t.at)
	} else {
		*slot = new(**slot)
	}
	return *slot
}

// Try returns the scenario with settings changed in its workload and in everything that it applies.
func (s Scenario) Try(settings []string, version manifest.Version) (Scenario, error) {
	var err error
	written := s.Spec.Template
	s.Spec, err = s.Spec.Try(settings, version)
	if err != nil {
		return s, err
	}
	if s.Running != nil && s.Running.Template == written {
		s.Running = new(s.Running.WithTemplate(s.Spec.Template))
	}
	s.Events = slices.Clone(s.Events)
	for i, event := range s.Events {
		if event.Verb == Apply {
			s.Events[i].Spec, err = event.Spec.Try(settings, version)
			if err != nil {
				return s, err
			}
		}
	}
	return s, nil
}
