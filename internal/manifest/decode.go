package manifest

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/rollcast/rollcast/internal/words"
)

const (
	maxObjectBytes = 16 << 20
	// maxContainers is far above any real pod. Each container's figures depend on all the others.
	maxContainers = 250
)

// contents is what one document held.
type contents struct {
	objects []any
	unread  []Unread
	// foreign is set for YAML that is not Kubernetes, and unparsed for text that is not YAML.
	foreign, unparsed bool
	// template is set for text that holds template logic.
	template bool
	// list is set for a List, which is a valid answer from a cluster even without items.
	list    bool
	secrets []lineRange
	// patches are the files that a kustomization applies to other objects.
	patches []string
	newest  time.Time
}

func readDocument(doc document, options Options) contents {
	if len(doc.text) >= options.skimFrom {
		if skimmed, ok := skim(doc); ok {
			if out := readWhole(skimmed, options); len(out.objects) == 1 && len(out.unread) == 0 {
				return out
			}
		}
	}
	return readWhole(doc, options)
}

func readWhole(doc document, options Options) contents {
	var out contents
	t, problem := parse(doc)
	problem = cmp.Or(yttProblem(doc), problem)
	out.template = problem != nil && problem.Reason == templateReason
	switch {
	case problem != nil && doc.found && doc.items == nil && !looksLikeKubernetes(doc.text):
		out.foreign = true
	case problem != nil:
		out.unread, out.unparsed = append(out.unread, *problem), true
	case doc.items != nil:
		out.list = true
		for item := range t.top().items() {
			out.read(item, doc.items.apiVersion, doc.items.kind, options)
		}
	default:
		out.read(t.top(), "", "", options)
	}
	return out
}

// read decodes an object or a list. The items of a typed list inherit its apiVersion and kind.
func (out *contents) read(c cursor, apiVersion, kindName string, options Options) {
	c.path = c.tree.paths
	apiVersion, kindName = c.get("apiVersion").textOr(apiVersion).Value, c.get("kind").textOr(kindName).Value
	if HasPlaceholder(apiVersion) {
		apiVersion = cmp.Or(kinds[kindName].current, apiVersion)
	}
	switch second := secondObject(c); {
	case !c.written():
	case second != nil:
		out.unread = append(out.unread, *c.tree.doc.unread(second.Line, "a second object starts here, and kubectl would lay it over the first",
			"put a line of --- between them"))
	case typeOf(c.node) == listType && len(c.node.Content) > 0: // as jq '.items' prints them
		for item := range c.items() {
			out.read(item, "", "", options)
		}
	case strings.HasSuffix(kindName, "List") && c.get("items").node != nil:
		out.list = true
		for item := range c.get("items").items() {
			out.read(item, apiVersion, strings.TrimSuffix(kindName, "List"), options)
		}
	case kindName == "Kustomization" && !c.get("spec").written() || isKustomization(c.tree.doc.file.Name) && apiGroup(apiVersion) != "kustomize.toolkit.fluxcd.io":
		out.readKustomization(c)
	case apiVersion == "" || kindName == "":
		out.notAnObject(c, apiVersion, kindName)
	case HasPlaceholder(kindName):
		out.objects = append(out.objects, ofUnknownKind(c))
	case c.tree.doc.found && kinds[kindName].current == "" && !validAPIVersion().MatchString(apiVersion):
		out.foreign = true
	case isEvent(apiVersion, kindName):
		event := decodeEvent(c)
		out.objects, out.newest = append(out.objects, event), later(out.newest, event.Last)
	default:
		if problem := out.readObject(c, apiVersion, kindName, options); problem != nil {
			out.unread = append(out.unread, *problem)
		}
	}
}

// secondObject finds where an object starts that has been joined to the last without a marker, or returns nil.
func secondObject(c cursor) *yaml.Node {
	repeats := c.tree.overwritten[c.node]
	repeated := func(key string) bool {
		return slices.ContainsFunc(repeats, func(o overwrite) bool { return o.lost.Value == key && !o.byMerge })
	}
	if !repeated("kind") || !repeated("metadata") {
		return nil
	}
	return repeats[0].winner
}

func (out *contents) notAnObject(c cursor, apiVersion, kindName string) {
	doc := c.tree.doc
	_, knownKind := kinds[kindName]
	problem := pastedOutput(doc)
	switch {
	case problem != nil:
	case knownKind && c.get("metadata").written():
		problem = doc.unread(c.node.Line, "the "+kindName+" has no apiVersion", "add apiVersion: "+kinds[kindName].current)
	case apiVersion != "" && c.get("metadata").written() && (!doc.found || validAPIVersion().MatchString(apiVersion)):
		problem = doc.unread(c.node.Line, "the object has no kind", "add one, such as kind: Deployment")
	default:
		out.foreign = true
		return
	}
	out.unread = append(out.unread, *problem)
}

func isKustomization(file string) bool {
	return strings.HasPrefix(path.Base(file), "kustomization.") && !strings.HasSuffix(file, words.Rendered)
}

func (out *contents) readKustomization(c cursor) {
	out.foreign = true
	add := func(name string) {
		out.patches = append(out.patches, path.Join(path.Dir(c.tree.doc.file.Name), name))
	}
	for _, key := range []string{"patches", "patchesStrategicMerge"} {
		for patch := range c.get(key).items() {
			add(patch.get("path").textOr(patch.text()).Value)
		}
	}
}

func (out *contents) readObject(c cursor, apiVersion, kindName string, options Options) *Unread {
	object := decodeObject(c, apiVersion, kindName)
	file := c.tree.doc.file
	object.Namespace = cmp.Or(object.Namespace, file.namespace, options.Namespace)
	d := decoder{&object, options.Version}
	k, ok := modelled(apiVersion, kindName)
	if !ok {
		if kindName == "Secret" {
			out.secrets = append(out.secrets, secretLines(c))
		}
		if problem := misspeltKind(c, apiVersion, kindName); problem != nil {
			return problem
		}
		out.objects = append(out.objects, d.other(c))
		return nil
	}
	if isHelmTest(&object) {
		out.objects = append(out.objects, &Other{Object: object})
		return nil
	}
	if object.UID == "" && mayHoldPlaceholder(c.node) {
		object.Placeholders = placeholders(c, nil)
	}
	if problem := unreadable(c, &object); problem != nil {
		return problem
	}
	k.checkVersion(&object, options.Version)
	// What a cluster stored is valid there, and the cluster may be newer than our table.
	if _, inSchema := schema()[kindName]; inSchema && object.UID == "" {
		check := schemaCheck{object: &object, strict: k.strict && apiVersion == k.current, enclosing: make([]scope, 0, 8)}
		check.value(c, kindName)
	}
	typed := d.typed(c)
	typed.Meta().excusePlaceholders()
	if file.Found && file.Target.Kind == PlainFiles && isPatch(typed, file.Name) {
		out.objects = append(out.objects, &Other{Object: object})
		return nil
	}
	if w, ok := typed.(*Workload); ok && len(w.Template.Containers) > maxContainers {
		return new(UnreadAt(w.Template.At, fmt.Sprintf("%s has more than the limit of %d containers", w.ID(), maxContainers), "check the indentation of its lists"))
	}
	if out.objects = append(out.objects, typed); !object.Created.IsZero() {
		out.newest = later(out.newest, newestOf(c))
	}
	if node, ok := typed.(*Node); ok {
		out.newest = later(out.newest, node.CordonedAt)
	}
	return nil
}

// unreadable finds the faults that leave nothing to forecast from.
func unreadable(c cursor, o *Object) *Unread {
	doc := c.tree.doc
	replicas := c.get("spec", "replicas")
	var problem Unread
	switch {
	case len(doc.text) > maxObjectBytes && textBytes(c.node) > maxObjectBytes:
		problem = UnreadAt(o.At, "the "+o.Kind+" is larger than the limit of 16 MiB", "move bulky data out of it")
	case o.Name == "" && noBreakIndent().Match(doc.text):
		return noBreakSpace(doc, lineAt(doc.text, noBreakIndent().FindIndex(doc.text)[0]))
	case o.Name == "":
		problem = UnreadAt(o.At, "the "+o.Kind+" has no name", "add metadata.name, or check its indentation")
	case replicas.written() && !replicas.intOr(0).Written && !replicas.isPlaceholder():
		problem = UnreadAt(replicas.place(), fmt.Sprintf("replicas of %s must be a whole number, not %s", o.ID(), replicas.describe()),
			"write a number, such as replicas: 3")
	default:
		return nil
	}
	return &problem
}

func (d decoder) typed(c cursor) interface{ Meta() *Object } {
	switch d.object.Kind {
	case "PodDisruptionBudget":
		return d.budget(c)
	case "HorizontalPodAutoscaler", "ScaledObject":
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
	w := d.workload(c)
	if w.UID == "" {
		w.Validate(d.version)
	}
	return w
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
