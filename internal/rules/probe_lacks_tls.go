package rules

import (
	"github.com/rollcast/rollcast/internal/manifest"
	"github.com/rollcast/rollcast/result"
)

var probeLacksTLS = Rule{
	ID: "probe-lacks-tls", Severity: result.Warning, check: checkProbeLacksTLS,
	Doc: Doc{
		Summary: "A probe speaks plain HTTP to a port that serves TLS.",
		Symptoms: []string{
			"http: TLS handshake error: client sent an HTTP request to an HTTPS server",
			"probes fail with statuscode: 400, or a malformed HTTP response, since TLS was turned on",
		},
		Why: "A probe's scheme is HTTP unless it says otherwise, whatever the port's name. A server that expects TLS refuses it, so " +
			"the pod never gets ready, or is restarted for ever.",
		Fires: "An httpGet probe has no scheme, and its port is 443 or named https. Or it asks the container's only port, and a " +
			"flag or variable such as SERVER_TLS=true turns TLS on.",
		Quiet:   "The probe gives a scheme, or a setting names a port for health checks or management.",
		Fix:     "Give the scheme. The kubelet does not verify the certificate.",
		Example: `httpGet: {path: /healthz, port: https, scheme: HTTPS}`,
	},
}

func checkProbeLacksTLS(p *pass) {
	for w, c := range p.containers() {
		if sign := c.Shows(manifest.ProbedWithoutTLS); sign != nil {
			p.report(&w.Object, sign.Place, "%s seems to serve TLS, and is probed with plain HTTP", subject(w, c)).
				help("set scheme: HTTPS in each httpGet, or scheme: HTTP if that port is plain").
				needs("to know whether that port serves TLS")
		}
	}
}
