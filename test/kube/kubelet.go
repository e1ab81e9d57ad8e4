package kube

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"testing"
	"time"

	core "k8s.io/api/core/v1"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	informers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

// Kubelet stands in for every node's. It runs nothing: a pod is Ready at its rollcast/startup
// annotation, or at once without a readiness probe, and is gone at its rollcast/shutdown.
// A Job's pod ends at its rollcast/runtime.
type Kubelet struct {
	ctx    context.Context
	client kubernetes.Interface

	mu      sync.Mutex
	handled map[handling]bool
	timed   map[string]bool
	tapes   map[string][]Change
}

type handling struct {
	uid      types.UID
	stopping bool
}

// Change is one event of the pod watch.
type Change struct {
	At      time.Time
	Pod     *core.Pod
	Deleted bool
}

func startKubelet(t *testing.T, client kubernetes.Interface) *Kubelet {
	k := &Kubelet{ctx: t.Context(), client: client, handled: map[handling]bool{}, timed: map[string]bool{}, tapes: map[string][]Change{}}
	informer := informers.NewPodInformer(client, meta.NamespaceAll, 0, nil)
	see := func(object any, deleted bool) {
		if pod, ok := object.(*core.Pod); ok {
			k.see(pod, deleted)
		}
	}
	if _, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { see(object, false) },
		DeleteFunc: func(object any) { see(object, true) },
		UpdateFunc: func(_, object any) {
			// The scheduler rewords its refusal whenever another scenario adds a node, so the tape would never be quiet.
			if pod, ok := object.(*core.Pod); ok && (pod.Spec.NodeName != "" || pod.DeletionTimestamp != nil) {
				k.see(pod, false)
			}
		},
	}); err != nil {
		t.Fatal(err)
	}
	go informer.RunWithContext(t.Context())
	return k
}

// SetTimed turns a namespace's annotations on. While they are off, its pods are long since ready and stop at once.
func (k *Kubelet) SetTimed(namespace string, timed bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.timed[namespace] = timed
}

// Tape returns every change to a namespace's pods so far, but for updates to those that wait for a node.
func (k *Kubelet) Tape(namespace string) []Change {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Clone(k.tapes[namespace])
}

func (k *Kubelet) see(pod *core.Pod, deleted bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.tapes[pod.Namespace] = append(k.tapes[pod.Namespace], Change{time.Now(), pod, deleted})
	step := handling{pod.UID, pod.DeletionTimestamp != nil}
	if deleted || pod.Spec.NodeName == "" || k.handled[step] {
		return
	}
	k.handled[step] = true
	if step.stopping {
		go k.stop(pod, k.timed[pod.Namespace])
	} else {
		go k.start(pod, k.timed[pod.Namespace])
	}
}

// Annotated reads one of a pod's times, and reports false for never.
func Annotated(pod *core.Pod, key string) (time.Duration, bool) {
	duration, _ := time.ParseDuration(pod.Annotations["rollcast/"+key]) // 0 when left out
	return duration, pod.Annotations["rollcast/"+key] != "never"
}

func (k *Kubelet) start(pod *core.Pod, timed bool) {
	wait, healthy := Annotated(pod, "startup")
	began := time.Now()
	switch probed := pod.Spec.Containers[0].ReadinessProbe != nil; {
	case !timed:
		k.report(pod, healthy || !probed, began.Add(-time.Hour), began)
	case pod.Annotations["rollcast/runtime"] != "":
		k.report(pod, true, began, began)
		k.runToEnd(pod)
	case !probed:
		k.report(pod, true, began, began)
	default:
		due := time.After(wait)
		k.report(pod, false, began, began)
		if healthy {
			<-due
			k.report(pod, true, time.Now(), began)
		}
	}
}

func (k *Kubelet) report(pod *core.Pod, ready bool, since, began time.Time) {
	status := core.ConditionFalse
	if ready {
		status = core.ConditionTrue
	}
	k.patchStatus(pod, core.PodStatus{Phase: core.PodRunning, Conditions: []core.PodCondition{
		{Type: core.PodReady, Status: status, LastTransitionTime: meta.NewTime(since)},
	}, ContainerStatuses: []core.ContainerStatus{
		{Name: pod.Spec.Containers[0].Name, Ready: ready, State: core.ContainerState{Running: &core.ContainerStateRunning{StartedAt: meta.NewTime(began)}}},
	}})
}

func (k *Kubelet) runToEnd(pod *core.Pod) {
	if pod.Annotations["rollcast/runtime"] == "fails" {
		k.reportEnd(pod, core.PodFailed, 1)
	} else if runtime, ends := Annotated(pod, "runtime"); ends {
		time.Sleep(runtime)
		k.reportEnd(pod, core.PodSucceeded, 0)
	}
}

func (k *Kubelet) reportEnd(pod *core.Pod, phase core.PodPhase, exitCode int32) {
	ended := &core.ContainerStateTerminated{ExitCode: exitCode, FinishedAt: meta.Now()}
	k.patchStatus(pod, core.PodStatus{Phase: phase, Conditions: []core.PodCondition{
		{Type: core.PodReady, Status: core.ConditionFalse, LastTransitionTime: meta.Now()},
	}, ContainerStatuses: []core.ContainerStatus{
		{Name: pod.Spec.Containers[0].Name, State: core.ContainerState{Terminated: ended}},
	}})
}

func (k *Kubelet) patchStatus(pod *core.Pod, status core.PodStatus) {
	patch, _ := json.Marshal(map[string]any{"metadata": map[string]any{"uid": pod.UID}, "status": status}) // these types always encode
	// It fails only when the pod has gone, or the cluster has.
	_, _ = k.client.CoreV1().Pods(pod.Namespace).Patch(k.ctx, pod.Name, types.StrategicMergePatchType, patch, meta.PatchOptions{}, "status")
}

func (k *Kubelet) stop(pod *core.Pod, timed bool) {
	if wait, _ := Annotated(pod, "shutdown"); timed {
		time.Sleep(wait)
	}
	if pod.Spec.RestartPolicy == core.RestartPolicyNever {
		const exitOnSigterm = 143
		k.reportEnd(pod, core.PodFailed, exitOnSigterm) // a Job's podFailurePolicy is judged only on a pod that has failed
	}
	_ = k.client.CoreV1().Pods(pod.Namespace).Delete(k.ctx, pod.Name, // as above
		meta.DeleteOptions{GracePeriodSeconds: new(int64(0)), Preconditions: &meta.Preconditions{UID: &pod.UID}})
}
