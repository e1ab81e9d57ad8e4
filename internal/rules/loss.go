package rules

import (
	"fmt"
	"strings"

	"github.com/rollcast/rollcast/internal/cluster"
	"github.com/rollcast/rollcast/internal/words"
)

// noteLoss gives the forecast's figure for a plain restart, if that loses any.
func (p *pass) noteLoss(f *finding, w *cluster.Workload) {
	restart := p.Restarts[w]
	if restart == nil || restart.Traffic == nil || restart.Traffic.LostSeconds.Max == 0 {
		return
	}
	t := restart.Traffic
	lost := fmt.Sprintf("as many requests as an outage of %s (%s to %s)", words.Loss(t.LostSeconds.Typical), words.Loss(t.LostSeconds.Min), words.Loss(t.LostSeconds.Max))
	if count := t.LostRequests; count != nil {
		lost = fmt.Sprintf("about %s requests at %v a second", words.Roughly(count.Typical), t.Rate)
	}
	f.note("%s", strings.TrimSuffix("each deploy loses "+lost+", if "+t.If, ", if "))
}
