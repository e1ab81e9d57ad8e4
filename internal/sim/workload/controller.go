// Package workload holds Kubernetes' workload controllers, a file for each.
//
// What must stay true:
//   - A controller decides from its Settings, its own pods and the clock, and nothing else.
//   - It changes pods only by requests to the engine, which take time and can be refused.
//   - Its words go to the timeline, and nothing reads them back.
//   - Each step names the upstream function that it models.
package workload

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/internal/sim/engine"
)

// A Controller is one kind's reconciliation loop for one workload.
type Controller interface {
	// Adopt takes over a pod that exists when the run begins.
	Adopt(pod *engine.Pod)
	// SpecChanged and PodChanged only note what happened, as an informer does. Sync acts on it.
	SpecChanged()
	PodChanged(pod *engine.Pod, before engine.PodState)
	Sync()
	// AvailableAfter is how long a pod that turns ready now must stay so before it is counted.
	AvailableAfter() float64
	Status() Status
}

var controllers = map[manifest.Controller]func(*Managed) Controller{
	manifest.NoController:          newNoController,
	manifest.DeploymentController:  newDeployment,
	manifest.StatefulSetController: newStatefulSet,
	manifest.DaemonSetController:   newDaemonSet,
	manifest.ArgoController:        newArgoRollout,
}

// Status is how a rollout stands.
type Status struct {
	// MaxSurge and MaxUnavailable are resolved to counts.
	MaxSurge       int
	MaxUnavailable int
	// Complete is the test of `kubectl rollout status`.
	Complete bool
	// MostlyReady is the laxer test of Helm 3, which lets maxUnavailable pods be missing.
	MostlyReady      bool
	DeadlineExceeded bool

	// The rest is an Argo Rollout's. HeldBy is the step that only a promotion ends, if it has come to one.
	Aborted bool
	Step    int
	HeldBy  *manifest.Step
}

// Progress is what a controller had noted of a rollout that began before the run did.
type Progress struct {
	// Since is what the deadline has counted so far, unless the rollout is Settled and that is off.
	Since   float64
	Settled bool
	// Oldest is the revision of the oldest pod, or nil.
	Oldest *engine.Revision
	// Stable is an Argo Rollout's stable revision, or nil. It has waited at its Step for StepFor seconds.
	Stable  *engine.Revision
	Step    int
	StepFor float64
}

// A restorer is a Controller that keeps more than its pods show.
type restorer interface {
	restore(Progress)
}

// A succeeder is a Controller whose replacement for a pod need not be of the same revision.
type succeeder interface {
	successorOf(pod *engine.Pod) *engine.Revision
}

// noController stands in where nothing replaces a pod.
type noController struct{}

func newNoController(*Managed) Controller { return noController{} }

func (noController) Adopt(*engine.Pod)                       {}
func (noController) SpecChanged()                            {}
func (noController) PodChanged(*engine.Pod, engine.PodState) {}
func (noController) Sync()                                   {}
func (noController) AvailableAfter() float64                 { return 0 }
func (noController) Status() Status                          { return Status{Complete: true} }

// isAvailable takes nil for a pod that is missing.
func isAvailable(pod *engine.Pod) bool { return pod != nil && pod.Active() && pod.Available }
