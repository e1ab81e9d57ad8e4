package cluster

import "github.com/rollcast/rollcast/result"

// Lags are how late a path learns of a change, in seconds.
type Lags struct {
	// Join runs from Ready to a pod's first request, and Leave from its deletion to its last.
	Join, Leave result.Window
	// Hold, if set, is the least time between two copies of the list of pods. It gives the typical lags.
	Hold float64
	// UsesTerminating is set if deleted pods get the requests while no pod is ready.
	UsesTerminating bool
}

// Path is a way by which requests reach pods.
type Path struct {
	ID string
	// Through follows that word in a sentence.
	Through string
	Lags
	// Assumed says what its lags rest on. It is empty for a path that was measured.
	Assumed string
}

func lag(least, typical, most float64) result.Window {
	return result.Window{Min: least, Typical: typical, Max: most}
}

// held is a list that is copied at most once per hold. A change was seen to take up to 0.3 s longer.
func held(hold float64, usesTerminating bool) Lags {
	window := lag(0, hold+CopyDelay, hold+0.3)
	return Lags{Join: window, Leave: window, Hold: hold, UsesTerminating: usesTerminating}
}

// CopyDelay is from a copy of the list to its taking effect.
const CopyDelay = 0.1

// likeAProxy stands in for a proxy in the cluster that has no published figure.
var likeAProxy = Lags{Join: lag(0, 1, 3), Leave: lag(0, 2, 4)}

const noFigure = "no figure is published, so a pod is taken to get requests for up to 4s after its deletion"

// The paths. docs/requests.md has their sources.
var (
	throughService = &Path{ID: "service", Through: "kube-proxy", Lags: held(1, true)}
	throughTraefik = &Path{ID: "traefik", Through: "Traefik", Lags: held(2, false)}
	throughNginx   = &Path{
		ID: "ingress-nginx", Through: "ingress-nginx", Lags: Lags{Join: lag(0, 2, 4.3), Leave: lag(0, 3, 4.3)},
		Assumed: "its sync rate and polling give lags of up to 4.3s, and its own retries hide most refused connections",
	}
	throughIngress = &Path{ID: "ingress", Through: "an Ingress controller", Lags: likeAProxy, Assumed: noFigure}
	throughGateway = &Path{ID: "gateway", Through: "a Gateway", Lags: likeAProxy, Assumed: noFigure}
	throughIstio   = &Path{ID: "istio", Through: "Istio", Lags: likeAProxy, Assumed: noFigure + ", and meshed callers retry a refused connection"}
	throughLinkerd = &Path{ID: "linkerd", Through: "Linkerd", Lags: likeAProxy, Assumed: noFigure}
	throughNodes   = &Path{
		ID: "load-balancer", Through: "a load balancer to the nodes", Lags: held(1, true),
		Assumed: "kube-proxy's lags are taken, though a connection that it keeps stays with a deleted pod for longer",
	}
	throughALB = &Path{
		ID: "aws-alb", Through: "an AWS ALB", Lags: Lags{Join: lag(5, 15, 30), Leave: lag(5, 10, 25)},
		Assumed: "a target is taken to join after 5s to 30s, by its health check, and to leave after 5s to 25s, as users report",
	}
	throughNLB = &Path{
		ID: "aws-nlb", Through: "an AWS NLB", Lags: Lags{Join: lag(15, 60, 180), Leave: lag(10, 30, 120)},
		Assumed: "a target is taken to join after up to 3m and to leave after up to 2m, as users report",
	}
	throughNEG = &Path{
		ID: "gke-neg", Through: "a GKE network endpoint group", Lags: Lags{Leave: lag(5, 15, 60)},
		Assumed: "an endpoint is taken to leave after 5s to the 60s that Google allows, plus any drain timeout",
	}
	throughApplicationGateway = &Path{
		ID: "azure-application-gateway", Through: "an Azure Application Gateway", Lags: Lags{Join: lag(1, 15, 85), Leave: lag(1, 15, 85)},
		Assumed: "it takes from a second to minutes to follow a change, so both lags are taken as 1s to 85s",
	}
)

// byIngressClass has the classes as their controllers' charts name them.
var byIngressClass = map[string]*Path{
	"traefik":                   throughTraefik,
	"nginx":                     throughNginx,
	"alb":                       throughNodes,
	"gce":                       throughNodes,
	"gce-internal":              throughNodes,
	"istio":                     throughIstio,
	"azure/application-gateway": throughApplicationGateway,
	"azure-application-gateway": throughApplicationGateway,
}
