package manifest

import (
	"strconv"
	"time"

	"github.com/rollcast/rollcast/internal/document"
)

// ArgoStatus is what Argo Rollouts' controller reports beyond a Deployment's.
type ArgoStatus struct {
	Phase   string
	Message string
	Aborted bool
	// Invalid is its InvalidSpec condition.
	Invalid Condition
	// Step is an index of Argo.Steps, or their number once they are over.
	Step int
	// PauseReason is empty unless the controller has paused it.
	PauseReason string
	PausedAt    time.Time
}

// addArgo reads the revisions too: CurrentRevision is the stable one.
func (s *RolloutStatus) addArgo(c document.Cursor, w *Workload) {
	status := c.Get("status")
	observed, _ := strconv.Atoi(status.Get("observedGeneration").Text()) // a string here, and absent at first
	s.Unobserved = c.Get("metadata", "generation").IntOr(0).Value > observed
	s.UpdateRevision = status.Get("currentPodHash").Text()
	s.CurrentRevision = status.Get("stableRS").Text()
	s.Argo = &ArgoStatus{
		Phase:   status.Get("phase").Text(),
		Message: status.Get("message").Text(),
		Aborted: status.Get("abort").Flag().Value,
		Invalid: condition(status, "InvalidSpec"),
		Step:    min(max(status.Get("currentStepIndex").IntOr(0).Value, 0), len(w.Argo.Steps)),
	}
	for pause := range status.Get("pauseConditions").Items() {
		s.Argo.PauseReason = pause.Get("reason").Text()
		s.Argo.PausedAt = pause.Get("startTime").Time()
	}
	if w.Strategy.Value != BlueGreen {
		return
	}
	switch blueGreen := status.Get("blueGreen"); {
	case blueGreen.Get("activeSelector").Text() == s.UpdateRevision:
		s.Argo.Step = postPromotionStep
	case s.Argo.PauseReason == "BlueGreenPause":
		s.Argo.Step = promotionStep
	case blueGreen.Get("scaleUpPreviewCheckPoint").Flag().Value:
		s.Argo.Step = fullSizeStep
	default:
		s.Argo.Step = previewStep
	}
}
