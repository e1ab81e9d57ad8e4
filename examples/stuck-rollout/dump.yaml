# A made-up dump, cut down from what this prints: kubectl get deploy,rs,pods -o yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: mail
  uid: mail
  generation: 2
  creationTimestamp: "2026-03-02T09:00:00Z"
  annotations: {deployment.kubernetes.io/revision: "2"}
spec:
  replicas: 2
  selector:
    matchLabels: {app: mail}
  template:
    metadata:
      labels: {app: mail}
    spec:
      containers:
        - name: mail
          image: example/mail:3.1
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
status:
  observedGeneration: 2
  replicas: 3
  updatedReplicas: 1
  availableReplicas: 2
  conditions:
    - {type: Progressing, status: "True", reason: ReplicaSetUpdated, lastUpdateTime: "2026-03-09T14:00:00Z"}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: mail-7c9d
  uid: rs-7c9d
  labels: {app: mail, pod-template-hash: 7c9d}
  creationTimestamp: "2026-03-09T14:00:00Z"
  annotations: {deployment.kubernetes.io/revision: "2"}
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: mail, uid: mail, controller: true}]
spec:
  replicas: 1
  selector:
    matchLabels: {app: mail, pod-template-hash: 7c9d}
  template:
    metadata:
      labels: {app: mail, pod-template-hash: 7c9d}
    spec:
      containers:
        - name: mail
          image: example/mail:3.1
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
status: {replicas: 1, readyReplicas: 0, availableReplicas: 0}
---
apiVersion: v1
kind: Pod
metadata:
  name: mail-7c9d-x2k4f
  uid: pod-x2k4f
  creationTimestamp: "2026-03-09T14:00:00Z"
  labels: {app: mail, pod-template-hash: 7c9d}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: mail-7c9d, uid: rs-7c9d, controller: true}]
spec:
  nodeName: node-1
  containers:
    - name: mail
      image: example/mail:3.1
      readinessProbe:
        httpGet: {path: /ready, port: 8080}
status:
  phase: Running
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-03-09T14:00:00Z"}
    - {type: Ready, status: "False", lastTransitionTime: "2026-03-09T14:00:00Z"}
  containerStatuses:
    - name: mail
      ready: false
      restartCount: 4
      state:
        waiting: {reason: CrashLoopBackOff}
      lastState:
        terminated: {reason: OOMKilled, exitCode: 137, startedAt: "2026-03-09T14:02:34Z", finishedAt: "2026-03-09T14:02:40Z"}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: mail-5b8f
  uid: rs-5b8f
  labels: {app: mail, pod-template-hash: 5b8f}
  creationTimestamp: "2026-03-02T09:00:00Z"
  annotations: {deployment.kubernetes.io/revision: "1"}
  ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: mail, uid: mail, controller: true}]
spec:
  replicas: 2
  selector:
    matchLabels: {app: mail, pod-template-hash: 5b8f}
  template:
    metadata:
      labels: {app: mail, pod-template-hash: 5b8f}
    spec:
      containers:
        - name: mail
          image: example/mail:3.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
status: {replicas: 2, readyReplicas: 2, availableReplicas: 2}
---
apiVersion: v1
kind: Pod
metadata:
  name: mail-5b8f-h7wqp
  uid: pod-h7wqp
  creationTimestamp: "2026-03-02T09:00:00Z"
  labels: {app: mail, pod-template-hash: 5b8f}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: mail-5b8f, uid: rs-5b8f, controller: true}]
spec:
  nodeName: node-1
  containers:
    - name: mail
      image: example/mail:3.0
      readinessProbe:
        httpGet: {path: /ready, port: 8080}
status:
  phase: Running
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-03-02T09:00:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-03-02T09:00:13Z"}
  containerStatuses:
    - {name: mail, ready: true, restartCount: 0, state: {running: {startedAt: "2026-03-02T09:00:01Z"}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: mail-5b8f-m3zrt
  uid: pod-m3zrt
  creationTimestamp: "2026-03-02T09:00:00Z"
  labels: {app: mail, pod-template-hash: 5b8f}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: mail-5b8f, uid: rs-5b8f, controller: true}]
spec:
  nodeName: node-1
  containers:
    - name: mail
      image: example/mail:3.0
      readinessProbe:
        httpGet: {path: /ready, port: 8080}
status:
  phase: Running
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-03-02T09:00:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-03-02T09:00:13Z"}
  containerStatuses:
    - {name: mail, ready: true, restartCount: 0, state: {running: {startedAt: "2026-03-02T09:00:01Z"}}}
