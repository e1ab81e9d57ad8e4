package manifest

import (
	"cmp"
	"fmt"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/document"
)

const (
	maxObjectBytes = 16 << 20
	// maxContainers is far above any real pod. Each container's figures depend on all the others.
	maxContainers = 250
)

// readObject decodes one object of a known apiVersion and kind, and has it validated.
func (r *reader) readObject(c document.Cursor, apiVersion, kindName string) *document.Unread {
	object := &r.object
	*object = decodeObject(c, apiVersion, kindName, &r.lastPod)
	object.HelmSource = r.doc.HelmSource()
	object.Partial = r.partial
	file := r.doc.File()
	object.Namespace = cmp.Or(object.Namespace, file.Namespace, r.options.Namespace)
	d := decoder{object: object, version: r.options.Version, lastPod: &r.lastPod}
	api, ok := modelled(apiVersion, kindName)
	if !ok {
		if kindName == "Secret" {
			r.out.secrets = append(r.out.secrets, r.secretLines(c))
		}
		if problem := misspeltKind(c, apiVersion, kindName); problem != nil {
			return problem
		}
		typed := d.surrounding(c)
		if typed == nil {
			typed = d.other(c)
		}
		r.out.objects = append(r.out.objects, typed)
		return nil
	}
	if isHelmTest(object) {
		r.out.objects = append(r.out.objects, &Other{Object: *object})
		return nil
	}
	if object.UID == "" && !object.IsDescribed() && document.MayHoldPlaceholder(c.Node) {
		object.Placeholders = placeholders(c, nil)
	}
	if problem := r.unreadable(c, object); problem != nil {
		return problem
	}
	r.validator.Source(object, c, api)
	typed := d.typed(c)
	r.validator.Object(typed)
	if file.Found && file.Target.Kind == document.PlainFiles && isPatch(typed, file.Name) {
		r.out.objects = append(r.out.objects, &Other{Object: *object})
		return nil
	}
	if w, ok := typed.(*Workload); ok && len(w.Template.Containers) > maxContainers {
		return new(document.UnreadAt(w.Template.At, fmt.Sprintf("%s has more than the limit of %d containers", w.ID(), maxContainers), "check the indentation of its lists"))
	}
	r.out.objects = append(r.out.objects, typed)
	if !object.Created.IsZero() {
		r.out.newest = later(r.out.newest, newestOf(c))
	}
	if node, ok := typed.(*Node); ok {
		r.out.newest = later(r.out.newest, node.CordonedAt)
	}
	return nil
}

// unreadable finds the faults that leave nothing to forecast from.
func (r *reader) unreadable(c document.Cursor, o *Object) *document.Unread {
	doc := r.doc
	replicas := c.Get("spec", "replicas")
	switch {
	case len(doc.Text()) > maxObjectBytes && textBytes(c.Node) > maxObjectBytes:
		return new(document.UnreadAt(o.At, "the "+o.Kind+" is larger than the limit of 16 MiB", "move bulky data out of it"))
	case o.Name == "" && doc.NoBreakIndent() != nil:
		return doc.NoBreakIndent()
	case o.Name == "":
		return new(document.UnreadAt(o.At, "the "+o.Kind+" has no name", "add metadata.name, or check its indentation"))
	case replicas.Written() && !replicas.IntOr(0).Written && !replicas.IsPlaceholder():
		return new(document.UnreadAt(replicas.Place(), fmt.Sprintf("replicas of %s must be a whole number, not %s", o.ID(), replicas.Describe()),
			"write a number, such as replicas: 3"))
	default:
		return nil
	}
}

func (d decoder) typed(c document.Cursor) Typed {
	switch d.object.Kind {
	case "PodDisruptionBudget":
		return d.budget(c)
	case "HorizontalPodAutoscaler", ScaledObject:
		return d.autoscaler(c)
	case "Service":
		return d.service(c)
	case "Ingress", "HTTPRoute", "GRPCRoute":
		return d.route(c)
	case "Node":
		return d.node(c)
	case "ResourceQuota":
		return d.quota(c)
	case "PersistentVolumeClaim":
		return d.claim(c)
	}
	return d.workload(c)
}

func lastLine(node *yaml.Node) int {
	last := node.Line
	for _, child := range node.Content {
		last = max(last, lastLine(child))
	}
	return last
}

func textBytes(node *yaml.Node) int {
	size := len(node.Value) + 1
	for _, child := range node.Content {
		size += textBytes(child)
	}
	return size
}
