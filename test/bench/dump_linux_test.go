package bench

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

const (
	podsPerNode     = 30 // one of them a DaemonSet's
	podsPerWorkload = 10
)

// writeDump writes a cluster as kubectl get -o yaml does, with a budget for each Deployment.
func writeDump(b *testing.B, nodes int) string {
	path := filepath.Join(b.TempDir(), "cluster.yaml")
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	out := bufio.NewWriter(file)
	write := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) } // Flush reports any failure
	write("apiVersion: v1\nitems:\n")
	for n := range nodes {
		write(nodeItem, n, n%3)
	}
	for n := range nodes {
		write(podItem, "agent", 0, n, n, "DaemonSet", "agent")
	}
	for w := range nodes * (podsPerNode - 1) / podsPerWorkload {
		name := fmt.Sprint("app", w)
		team := w % 100
		write(workloadItems, name, team, podsPerWorkload)
		for p := w * podsPerWorkload; p < (w+1)*podsPerWorkload; p++ {
			write(podItem, name, team, p, p*7919%nodes, "ReplicaSet", name+"-7d987648c8")
		}
	}
	write("kind: List\n")
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	if err := file.Close(); err != nil {
		b.Fatal(err)
	}
	return path
}

const nodeItem = `- apiVersion: v1
  kind: Node
  metadata:
    labels:
      kubernetes.io/hostname: node-%05[1]d
      topology.kubernetes.io/zone: zone-%[2]d
    name: node-%05[1]d
    uid: node-%[1]d
  status:
    allocatable:
      cpu: "8"
      memory: 32Gi
      pods: "110"
`

const workloadItems = `- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      rollcast/startup: 20s
    name: %[1]s
    namespace: team-%[2]d
    uid: %[1]s
  spec:
    replicas: %[3]d
    selector:
      matchLabels:
        app: %[1]s
    template:
      metadata:
        labels:
          app: %[1]s
      spec:
        containers:
        - image: example/%[1]s:1
          name: app
          readinessProbe:
            httpGet:
              path: /ready
              port: 8080
          resources:
            requests:
              cpu: 200m
              memory: 512Mi
        topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app: %[1]s
          maxSkew: 3
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    name: %[1]s
    namespace: team-%[2]d
    uid: budget-%[1]s
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        app: %[1]s
`

const podItem = `- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-01-05T10:54:40Z"
    generateName: %[6]s-
    labels:
      app: %[1]s
      pod-template-hash: 7d987648c8
    name: %[6]s-%[3]d
    namespace: team-%[2]d
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: %[5]s
      name: %[6]s
      uid: 399319f9-a1cf-4587-967f-e5bb5f70b012
    resourceVersion: "1119"
    uid: fd2239f8-d7cf-4d9a-b616-%012[3]d
  spec:
    containers:
    - image: example/%[1]s:1
      imagePullPolicy: IfNotPresent
      name: app
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /ready
          port: 8080
          scheme: HTTP
        periodSeconds: 10
        successThreshold: 1
        timeoutSeconds: 1
      resources:
        requests:
          cpu: 200m
          memory: 512Mi
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-%[3]d
        readOnly: true
    dnsPolicy: ClusterFirst
    nodeName: node-%05[4]d
    restartPolicy: Always
    schedulerName: default-scheduler
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-%[3]d
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-01-05T10:54:40Z"
      status: "True"
      type: PodScheduled
    - lastProbeTime: null
      lastTransitionTime: "2026-01-05T10:55:02Z"
      status: "True"
      type: Ready
    containerStatuses:
    - image: example/%[1]s:1
      name: app
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-05T10:54:41Z"
    phase: Running
    qosClass: Burstable
    startTime: "2026-01-05T10:54:40Z"
`
