package release

import (
	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
	"github.com/rollcast/rollcast/result"
)

// Services counts the ready endpoints of each Service, under the selector that it has at the time.
type Services struct {
	All []*Service

	clock     *engine.Clock
	byName    map[result.Object]*Service
	selectors cluster.Selectors[*selection]
	matching  map[*manifest.Template][]*selection
}

// Service is one Service during a release.
type Service struct {
	*manifest.Service
	SelectorMoves bool
	// IsTouched is set if it selects a pod of the release, and IsDeleted once it is gone.
	IsTouched, IsDeleted bool
	// Before and Least count endpoints.
	Before int
	Least  engine.Low

	// current is nil until it exists.
	current, next *selection
}

// selection counts the ready pods that one selector picks.
type selection struct {
	service *Service
	ready   int
}

// NewServices takes each Service as it will be, and those that exist as they are.
func NewServices(clock *engine.Clock, old, merged []*manifest.Service) *Services {
	s := &Services{clock: clock, byName: map[result.Object]*Service{}, matching: map[*manifest.Template][]*selection{}}
	was := make(map[result.Object]*manifest.Service, len(old))
	for _, service := range old {
		was[service.Ref()] = service
	}
	for _, declared := range merged {
		service := &Service{Service: declared}
		service.next = s.selection(service, declared.Selector)
		if before := was[declared.Ref()]; before != nil {
			service.current = service.next
			service.SelectorMoves = before != declared && before.Selector.String() != declared.Selector.String()
			if service.SelectorMoves {
				service.current = s.selection(service, before.Selector)
			}
		}
		s.All = append(s.All, service)
		s.byName[declared.Ref()] = service
	}
	return s
}

func (s *Services) selection(service *Service, selector manifest.Selector) *selection {
	picked := &selection{service: service}
	s.selectors.Add(service.Namespace, selector, picked)
	return picked
}

func (s *Services) selecting(namespace string, template *manifest.Template) []*selection {
	selections, isKnown := s.matching[template]
	if !isKnown {
		selections = s.selectors.Matching(namespace, template.Labels.Value)
		s.matching[template] = selections
	}
	return selections
}

// AddReady counts pods that are ready at the start.
func (s *Services) AddReady(namespace string, template *manifest.Template, pods int, inRelease bool) {
	for _, picked := range s.selecting(namespace, template) {
		picked.ready += pods
		service := picked.service
		service.IsTouched = service.IsTouched || inRelease
		if picked == service.current {
			service.Before = picked.ready
			service.Least = engine.Low{Value: picked.ready}
		}
	}
}

func (s *Services) watch(pods *engine.Replicas) { pods.Observe(s) }

// PodChanged implements engine.Observer.
func (s *Services) PodChanged(pod *engine.Pod, before engine.PodState) {
	change := 1
	switch {
	case pod.Healthy() == before.Healthy():
		return
	case before.Healthy():
		change = -1
	}
	for _, picked := range s.selecting(pod.Template.Namespace, pod.Template.App.Template) {
		picked.ready += change
		picked.service.IsTouched = true
		s.observe(picked.service)
	}
}

func (s *Services) observe(service *Service) {
	if service.current != nil && !service.IsDeleted {
		service.Least.Observe(service.current.ready, s.clock.Now)
	}
}

func (s *Services) apply(o *manifest.Object) {
	if service := s.byName[o.Ref()]; service != nil {
		service.current = service.next
		s.observe(service)
	}
}

func (s *Services) remove(o *manifest.Object) {
	if service := s.byName[o.Ref()]; service != nil {
		service.IsDeleted = true
	}
}
