package engine

import "github.com/rollcast/rollcast/internal/cluster"

// An Owner is what the engine needs of the controller of some pods.
type Owner interface {
	Observer
	// NameOf is asked of a pod that was requested without a name.
	NameOf(*Pod) string
	MinReadySeconds() int
	// AvailableAfter is how long a pod that turns ready now must stay so before the controller counts it.
	AvailableAfter() float64
}

// Revision is one template of a workload during a run.
type Revision struct {
	// Number counts from 1, in the order that the templates first appeared.
	Number   int
	Template *PodTemplate
	Tally    Tally
	// Created counts the pods that it has had, and so numbers the next.
	Created int
}

// Replicas are one workload's pods during a run. A controller creates and deletes pods through it,
// and it does what the API server and the kubelets then do.
type Replicas struct {
	run       *Run
	owner     Owner
	observers []Observer
	// oneObserver holds the list while it is so short.
	oneObserver [1]Observer
	Tally       Tally
	quotas      []*cluster.Quota
	// refusal is that of the last request, or nil.
	refusal *Refusal
	// Recorder may be nil.
	Recorder Recorder
	// StopAtKill leaves a pod as it is when a probe would kill it, to end a run whose outcome is known.
	StopAtKill bool
	// DeletionsCanHang keeps a deleted pod for ever if it has a finalizer, or its kubelet is gone.
	DeletionsCanHang bool
	// HoldsBack, if set, is asked before a pod turns ready. If it answers true, it calls resume when the pod may.
	HoldsBack func(resume func()) bool

	Workload *Workload
	// Pods are all that it has had, those that are gone included, but for the untouched.
	Pods []*Pod
	// onFirstTouch adopts a pod that AddUntouched has only counted.
	onFirstTouch func(*Pod)
}

// NewReplicas starts with no pods. It is not to be copied after its first use.
func (r *Run) NewReplicas(workload *Workload, owner Owner) Replicas {
	return Replicas{Workload: workload, quotas: workload.Declared.Quotas, run: r, owner: owner}
}

// Observe adds an observer.
func (r *Replicas) Observe(observer Observer) {
	if r.observers == nil {
		r.observers = r.oneObserver[:0]
	}
	r.observers = append(r.observers, observer)
}

// Add counts a pod as it is, and tells nobody.
func (r *Replicas) Add(pod *Pod, revision *Revision) {
	r.run.State.save(pod)
	pod.replicas = r
	pod.Revision = revision
	pod.Index = int32(len(r.Pods))
	r.Pods = append(r.Pods, pod)
	r.Tally.add(pod.PodState, +1)
	revision.Tally.add(pod.PodState, +1)
}

// AddUntouched counts so many running pods of the cluster at rest, so that a drain of one node does not cost a look
// at every pod of its workloads. Before one first changes, adopt must Add it.
func (r *Replicas) AddUntouched(count int, revision *Revision, adopt func(*Pod)) {
	r.Tally.add(Running(nil), count)
	revision.Tally.add(Running(nil), count)
	r.onFirstTouch = func(pod *Pod) {
		r.Tally.add(pod.PodState, -1)
		revision.Tally.add(pod.PodState, -1)
		adopt(pod)
	}
}

// Update gives a pod its next state, and tells the controller and the observers.
func (r *Replicas) Update(pod *Pod, next PodState) {
	before := r.set(pod, next)
	r.owner.PodChanged(pod, before)
	r.notify(pod, before)
}

func (r *Replicas) set(pod *Pod, next PodState) (before PodState) {
	if pod.replicas == nil {
		r.onFirstTouch(pod)
	}
	before = pod.PodState
	r.run.State.SetPod(pod, next)
	r.Tally.move(before, next)
	pod.Revision.Tally.move(before, next)
	if next.Healthy() && pod.Template.meetsGates {
		for _, gate := range pod.Template.serves {
			r.run.mayAdmitAgain(gate)
		}
	}
	return before
}

func (r *Replicas) notify(pod *Pod, before PodState) {
	for _, observer := range r.observers {
		observer.PodChanged(pod, before)
	}
}

func (r *Replicas) record(event Event) {
	if r.Recorder != nil {
		r.Recorder.Record(event)
	}
}

// PodRequest is a controller's request for a pod.
type PodRequest struct {
	Revision *Revision
	// Name may be empty, unless there is a TargetNode.
	Name       string
	Ordinal    int
	TargetNode *Node
	// Replaces is set by a controller that knows which pod this one stands for.
	Replaces *Pod
	Why      string
}

// Create makes a pod and has it scheduled. It returns nil if it is refused.
func (r *Replicas) Create(request PodRequest) *Pod {
	if !r.admit(request.Revision.Template) {
		return nil
	}
	pod := r.run.State.NewPod(r.Workload, request.Revision.Template, request.Ordinal)
	if request.Name != "" {
		pod.Identify(request.Name, request.TargetNode)
	}
	if request.Replaces != nil {
		pod.Succeed(request.Replaces.Succession())
	}
	request.Revision.Created++
	r.Add(pod, request.Revision)
	r.Update(pod, PodState{Present: true})
	r.record(Event{Reason: PodCreated, Pod: pod, Why: request.Why})
	if !r.run.Queue.place(pod) {
		r.run.Queue.Add(pod)
		r.record(Event{Reason: PodPending, Pod: pod})
	}
	return pod
}

// bind takes a nil node in a cluster that has none. Then nothing changes that a controller would see.
func (r *Replicas) bind(pod *Pod, node *Node) {
	next := pod.PodState
	next.Node = node
	next.Started = true
	if node == nil {
		r.notify(pod, r.set(pod, next))
		return
	}
	r.Update(pod, next)
}

// Delete starts a pod's shutdown. It keeps its node and its quota until it is gone.
func (r *Replicas) Delete(pod *Pod, why string) {
	if !pod.Present || pod.Terminating {
		return
	}
	next := pod.PodState
	next.Terminating = true
	r.Update(pod, next)
	r.run.Queue.Wake()
	r.ShutDown(pod)
	r.record(Event{Reason: PodDeleted, Pod: pod, Why: why})
}

// ForceDelete removes a pod's object at once.
func (r *Replicas) ForceDelete(pod *Pod) {
	if !pod.Present {
		return
	}
	if !pod.Finished {
		r.releaseQuotas(pod.Template)
	}
	next := pod.PodState
	next.Present = false
	r.Update(pod, next)
	r.run.Queue.Wake()
}
