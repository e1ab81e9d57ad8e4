package admission

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/rollcast/rollcast/internal/document"
	"github.com/rollcast/rollcast/internal/lazy"
	"github.com/rollcast/rollcast/internal/manifest"
)

var (
	// serversOwn are filled in by the server, whatever is sent.
	serversOwn = lazy.Regexp(`^spec\.volumeClaimTemplates\[\d+\]\.(apiVersion|kind|status)$|\.creationTimestamp$|` +
		`^spec\.(template\.metadata\.labels|selector\.matchLabels)\W+(batch\.kubernetes\.io/)?(controller-uid|job-name)\W*$`)
	// whileSuspended may change in a Job that has not started. Newer releases allow the resources too.
	whileSuspended = lazy.Regexp(`^spec\.template\.(metadata|spec\.(nodeSelector|tolerations|schedulingGates|affinity\.nodeAffinity))$|\]\.resources$`)
	// mayBeAbridged are those of which a snapshot may lack a part.
	mayBeAbridged = lazy.Regexp(`^spec\.(volumeClaimTemplates\[|volumeMode)`)
	// rareVolumes have defaults of their own, which are not listed.
	rareVolumes   = lazy.Regexp(`\.(azureDisk|iscsi|rbd|scaleIO|image)\.\w+$`)
	quantityField = lazy.Regexp(`\.(requests|limits|overhead)\b|\.(sizeLimit|divisor)$`)
	// hugeExponent would take the parser minutes.
	hugeExponent = lazy.Regexp(`[eE][-+]?\d{3}`)
)

// comparison finds where two frozen values differ after defaults. Whatever it cannot know counts as equal.
type comparison struct {
	Update
	suspended bool
}

// differ compares one key of two mappings.
func (c comparison) differ(was, now manifest.Frozen, key string) *Refusal {
	before := valueOf(was, key)
	after := valueOf(now, key)
	switch path := after.Path; {
	case serversOwn().MatchString(path) || serversOwn().MatchString(before.Path):
		return nil
	case c.suspended && whileSuspended().MatchString(path):
		return nil
	case key == "imagePullPolicy" && (was.Get("image").Unknown || now.Get("image").Unknown):
		return nil
	case c.Stored.UID != "" && c.Stored.Kind == manifest.Job && !after.Written:
		return nil // a webhook may have written it, and no tool removes what it did not write
	case before.Written != after.Written && (c.Abridged && mayBeAbridged().MatchString(path) || rareVolumes().MatchString(path)):
		return nil
	}
	return c.values(before, after)
}

func (c comparison) values(was, now manifest.Frozen) *Refusal {
	switch {
	case was.Unknown || now.Unknown || hasProblem(c.Stored, was) || hasProblem(c.Applied, now):
		return nil
	case was.Type == document.ListType || now.Type == document.ListType:
		return c.lists(was, now)
	case was.Type == document.MappingType || now.Type == document.MappingType:
		return c.mappings(was, now)
	case sameScalar(was, now):
		return nil
	}
	return &Refusal{Was: was, Now: now}
}

func (c comparison) mappings(was, now manifest.Frozen) *Refusal {
	seen := map[string]bool{}
	for _, child := range slices.Concat(now.Children, was.Children) {
		if seen[child.Key] {
			continue
		}
		seen[child.Key] = true
		if refusal := c.differ(was, now, child.Key); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (c comparison) lists(was, now manifest.Frozen) *Refusal {
	if slices.ContainsFunc(slices.Concat(was.Children, now.Children), func(item manifest.Frozen) bool { return item.Unknown }) &&
		len(was.Children) != len(now.Children) {
		return nil
	}
	// A webhook may have added to a stored pod template, and would do so again.
	mayBeInjected := c.Stored.UID != "" && strings.HasPrefix(now.Path, "spec.template.") && len(was.Children) > len(now.Children) &&
		now.Key != "command" && now.Key != "args"
	if len(was.Children) != len(now.Children) && !mayBeInjected {
		return &Refusal{Was: was, Now: now}
	}
	for i, item := range now.Children {
		if mayBeInjected {
			i = slices.IndexFunc(was.Children, func(old manifest.Frozen) bool { return c.values(old, item) == nil })
		}
		if i < 0 {
			return &Refusal{Was: was, Now: now}
		}
		if refusal := c.values(was.Children[i], item); refusal != nil {
			return refusal
		}
	}
	return nil
}

// hasProblem is true of a value that the server rejects or does not know, which other rules report.
func hasProblem(o *manifest.Object, value manifest.Frozen) bool {
	return value.Written && slices.ContainsFunc(o.Problems, func(p manifest.Problem) bool {
		return p.At.Path == value.Path && p.Verdict != manifest.Dropped
	})
}

// valueOf reads a key, with its default.
func valueOf(parent manifest.Frozen, key string) manifest.Frozen {
	value := parent.Get(key)
	if value.Text != "" || len(value.Children) > 0 || manifest.IsFreeForm(parent.Key) {
		return value
	}
	switch key {
	case "imagePullPolicy":
		value.Text = manifest.DefaultPullPolicy(parent.Get("image").Text)
	case "serviceAccountName":
		value.Text = parent.Get("serviceAccount").Text
		value.Unknown = parent.Get("serviceAccount").Unknown
	case "serviceAccount":
		value.Text = parent.Get("serviceAccountName").Text
		value.Unknown = parent.Get("serviceAccountName").Unknown
	default:
		value.Text = manifest.DefaultOf(parent.Key, key)
	}
	return value
}

func sameScalar(was, now manifest.Frozen) bool {
	if now.Key == "storageClassName" && was.Written != now.Written {
		return false // "" asks for no class, and leaving it out for the default one
	}
	if was.Text == now.Text {
		return true
	}
	if !quantityField().MatchString(now.Path) || hugeExponent().MatchString(was.Text+" "+now.Text) {
		return false
	}
	before, errBefore := resource.ParseQuantity(was.Text)
	after, errAfter := resource.ParseQuantity(now.Text)
	return errBefore == nil && errAfter == nil && before.Cmp(after) == 0
}
