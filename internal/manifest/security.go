package manifest

import (
	"slices"

	"github.com/rollcast/rollcast/internal/document"
)

// Breaches is a set of the Pod Security Standards' checks that fail.
type Breaches uint16

// Those of the baseline level come first.
const (
	usesHostNamespace Breaches = 1 << iota
	usesHostPath
	usesHostPort
	isPrivileged
	addsCapability
	isUnconfined
	unmasksProc

	usesOtherVolume
	mayEscalate
	keepsCapabilities
	lacksSeccomp
	mayRunAsRoot

	baselineChecks = usesOtherVolume - 1
)

// breachRemedies are in the order of the checks.
var breachRemedies = []string{
	"no hostNetwork, hostPID or hostIPC", "no hostPath volume", "no hostPort", "no privileged: true",
	"no added capability beyond the default ones", "no seccompProfile of type Unconfined", "no procMount",
	"only configMap, csi, downwardAPI, emptyDir, ephemeral, persistentVolumeClaim, projected and secret volumes",
	"allowPrivilegeEscalation: false", "capabilities.drop: [ALL], adding at most NET_BIND_SERVICE",
	"seccompProfile.type: RuntimeDefault", "runAsNonRoot: true, and no runAsUser: 0",
}

// At keeps those that a level checks.
func (b Breaches) At(level string) Breaches {
	switch level {
	case "restricted":
		return b
	case "baseline":
		return b & baselineChecks
	default:
		return 0
	}
}

// Wanted says what each check asks for.
func (b Breaches) Wanted() (wanted []string) {
	for i, remedy := range breachRemedies {
		if b&(1<<i) != 0 {
			wanted = append(wanted, remedy)
		}
	}
	return wanted
}

func (b *Breaches) addIf(fails bool, check Breaches) {
	if fails {
		*b |= check
	}
}

// AllBreaches are the pod's and its containers'.
func (t *Template) AllBreaches() Breaches {
	all := t.Breaches
	for _, c := range t.Containers {
		all |= c.Breaches
	}
	return all
}

var restrictedVolumes = []string{"name", "configMap", "csi", "downwardAPI", "emptyDir", "ephemeral", "image", "persistentVolumeClaim", "projected", "secret"}

func podBreaches(spec document.Cursor) (b Breaches) {
	b.addIf(spec.Get("hostNetwork").Flag().Value || spec.Get("hostPID").Flag().Value || spec.Get("hostIPC").Flag().Value, usesHostNamespace)
	for volume := range spec.Get("volumes").Items() {
		for source, value := range volume.Entries() {
			b.addIf(source == "hostPath" && value.Written(), usesHostPath)
			b.addIf(source != "hostPath" && value.Written() && !slices.Contains(restrictedVolumes, source), usesOtherVolume)
		}
	}
	if context := spec.Get("securityContext"); context.Written() {
		b.addIf(context.Get("seccompProfile", "type").Text() == "Unconfined", isUnconfined)
		b.addIf(context.Get("runAsUser").Text() == "0" || isFalse(context.Get("runAsNonRoot")), mayRunAsRoot)
	}
	return b
}

func isFalse(c document.Cursor) bool { return c.Written() && !c.Flag().Value }

var defaultCapabilities = []string{
	"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD", "NET_BIND_SERVICE", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT",
}

func containerBreaches(c, spec document.Cursor) (b Breaches) {
	own := c.Get("securityContext")
	pod := spec.Get("securityContext")
	for port := range c.Get("ports").Items() {
		b.addIf(port.Get("hostPort").IntOr(0).Value > 0, usesHostPort)
	}
	const linuxChecks = mayEscalate | keepsCapabilities | lacksSeccomp
	if !own.Written() && !pod.Written() && !spec.Get("os").Written() {
		return b | linuxChecks | mayRunAsRoot
	}
	b.addIf(own.Get("privileged").Flag().Value, isPrivileged)
	b.addIf(own.Get("procMount").Text() == "Unmasked", unmasksProc)
	seccomp := own.Get("seccompProfile", "type")
	b.addIf(seccomp.Text() == "Unconfined", isUnconfined)
	b.addIf(!seccomp.Written() && !pod.Get("seccompProfile", "type").Written(), lacksSeccomp)
	for _, added := range own.Get("capabilities", "add").Texts() {
		b.addIf(!slices.Contains(defaultCapabilities, added), addsCapability)
		b.addIf(added != "NET_BIND_SERVICE", keepsCapabilities)
	}
	b.addIf(!slices.Contains(own.Get("capabilities", "drop").Texts(), "ALL"), keepsCapabilities)
	b.addIf(!isFalse(own.Get("allowPrivilegeEscalation")), mayEscalate)
	nonRoot := own.Get("runAsNonRoot")
	b.addIf(isFalse(nonRoot) || !nonRoot.Written() && !pod.Get("runAsNonRoot").Flag().Value || own.Get("runAsUser").Text() == "0", mayRunAsRoot)
	if spec.Get("os", "name").Text() == "windows" {
		return b &^ linuxChecks
	}
	return b
}
