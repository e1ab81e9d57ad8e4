package cluster

import (
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/selection"

	"github.com/rollcast/rollcast/internal/manifest"
)

// joinOperators gives each budget the known operator that keeps it.
func (c *Cluster) joinOperators() {
	for _, b := range c.Budgets {
		b.Operator = findOperator(func(o *Operator) bool { return o.owns(b.Owner) || o.marks(b) })
		if b.Operator != nil {
			b.Stance = b.Operator.stance(c, b)
		}
	}
}

// OperatorMayLift reports whether a refusal by the budget may be only its operator's way to act first.
func (b *Budget) OperatorMayLift() bool {
	return b.Stance.Answer == Lifts || b.Stance.Answer == MayLift
}

// OperatorOf finds the known operator that runs a pod, or returns nil.
func OperatorOf(pod *manifest.Workload) *Operator {
	return findOperator(func(o *Operator) bool { return o.owns(pod.Owner) || pod.Template.Labels.Value[o.label] != "" })
}

// OperatorBehind finds the known operator that a webhook belongs to, or returns nil.
func OperatorBehind(webhook string) *Operator {
	return findOperator(func(o *Operator) bool { return o.Webhook != "" && o.Webhook == webhook })
}

func findOperator(matches func(*Operator) bool) *Operator {
	if i := slices.IndexFunc(operators, matches); i >= 0 {
		return operators[i]
	}
	return nil
}

func (o *Operator) owns(owner *manifest.Owner) bool {
	return owner != nil && (owner.Group == o.group || strings.HasSuffix(owner.Group, "."+o.group))
}

// requires reports whether the selector wants a label to have a value, or any one value if that is empty.
func (b *Budget) requires(key, value string) bool {
	wanted := b.required(key)
	return wanted != "" && (value == "" || wanted == value)
}

func (b *Budget) required(key string) string {
	for _, requirement := range b.Selector.Requirements() {
		values := requirement.ValuesUnsorted()
		negated := requirement.Operator() == selection.NotIn || requirement.Operator() == selection.NotEquals
		if requirement.Key() == key && len(values) == 1 && !negated {
			return values[0]
		}
	}
	return ""
}

// podsBeside lists the running Pods that have the value which the budget wants of one label, whatever else it wants.
func (c *Cluster) podsBeside(b *Budget, key string) []*Pod {
	if c.podsByLabel == nil {
		c.podsByLabel = map[string]*index[*Pod]{}
	}
	if c.podsByLabel[key] == nil {
		c.podsByLabel[key] = c.indexPodsBy(key)
	}
	return slices.Clone(c.podsByLabel[key].get(b.Namespace, b.required(key)))
}

func (c *Cluster) indexPodsBy(key string) *index[*Pod] {
	byValue := &index[*Pod]{}
	for _, w := range slices.Concat(c.Workloads, c.Foreign) {
		for _, pod := range w.ActivePods() {
			if value := pod.Labels[key]; value != "" {
				byValue.add(pod.Namespace, value, pod)
			}
		}
	}
	return byValue
}

// Runs finds a workload with a container of an image, named without its registry, path and tag. It returns nil if there is none.
func (c *Cluster) Runs(image string) *Workload {
	isImage := func(container *manifest.Container) bool { return path.Base(container.Repository()) == image }
	for _, w := range slices.Concat(c.Workloads, c.Foreign) {
		if w.Running > 0 && slices.ContainsFunc(w.Template.Containers, isImage) {
			return w
		}
	}
	return nil
}
