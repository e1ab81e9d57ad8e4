package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rollcast/rollcast"
	"github.com/rollcast/rollcast/internal/fixture"
	"github.com/rollcast/rollcast/internal/rules"
	"github.com/rollcast/rollcast/result"
)

type w = fixture.Workload

// stored is a workload that is in the cluster, which the rest of an input is applied to.
type stored w

// released has the rest of an input released over the stored workload, by a tool.
type released string

// example is an input, with what the finding must say. An empty says means a near miss.
type example struct {
	says  string
	input []any
}

func fires(says string, input ...any) example { return example{says, input} }
func quiet(input ...any) example              { return example{"", input} }

var (
	probe, rolling, sleep = fixture.Probe, fixture.Rolling, fixture.Sleep
	budget, hpa, quota    = fixture.Budget, fixture.Autoscaler, fixture.Quota

	service  = fixture.Service("")
	balancer = fixture.Service("type: LoadBalancer")
	ready    = probe("readiness", "periodSeconds: 1")
	apart    = fixture.AntiAffinity("kubernetes.io/hostname", "")
	mount    = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"
	proxy    = `{name: proxy, image: "gcr.io/cloud-sql-connectors/cloud-sql-proxy:2"`
	peers    = "args: [--join=web-1.web], " + ready
	hostPort = "ports: [{containerPort: 80, hostPort: 80}]"
	helm     = "labels: {app.kubernetes.io/managed-by: Helm}"
	inShop   = "namespace: shop"
	scaler   = w{Name: "cluster-autoscaler", Image: "registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.0"}
	secret   = "envFrom: [{secretRef: {name: login}}]"
	tier     = "maxUnavailable: 1, selector: {matchLabels: {tier: front}}"
)

func execHook(command string) string {
	return "lifecycle: {preStop: {exec: {command: " + command + "}}}"
}

func claim(mode string) string {
	return fixture.Object("v1", "PersistentVolumeClaim", "name: data", "spec: {accessModes: ["+mode+"]}")
}

func ingress(targetType string) string {
	return fixture.Object("networking.k8s.io/v1", "Ingress", "name: web, annotations: {alb.ingress.kubernetes.io/target-type: "+targetType+"}",
		"spec: {defaultBackend: {service: {name: web}}}")
}

func ownedBudget(apiVersion, kind string) string {
	return budget(fmt.Sprintf("b, ownerReferences: [{apiVersion: %s, kind: %s, name: o, controller: true}]", apiVersion, kind), "maxUnavailable: 0")
}

func pausedKEDA(count int) string {
	return fixture.Object("keda.sh/v1alpha1", "ScaledObject", fmt.Sprintf("name: web, annotations: {autoscaling.keda.sh/paused-replicas: '%d'}", count),
		"spec: {minReplicaCount: 4, scaleTargetRef: {name: web}}")
}

// neg is a Service behind a network endpoint group, which names a BackendConfig. Only "slow" exists.
func neg(config string) string {
	annotations := fmt.Sprintf(`{cloud.google.com/neg: '{"ingress": true}', cloud.google.com/backend-config: '{"default": %q}'}`, config)
	return strings.Replace(service, "name: web", "name: web, annotations: "+annotations, 1) +
		fixture.Object("cloud.google.com/v1", "BackendConfig", "name: slow", "spec: {connectionDraining: {drainingTimeoutSec: 45}}")
}

func namespace(labels string) string {
	return fixture.Object("v1", "Namespace", "name: shop, labels: {"+labels+"}", "")
}

func spread(more string) string {
	return "topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}, " + more + "}]"
}

func hook(when string) string { return "annotations: {helm.sh/hook: " + when + "}" }

func nodes(count int) (all string) {
	for i := range count {
		all += fixture.Node(fmt.Sprint("n", i), "4", "", "")
	}
	return all
}

var examples = map[string][]example{
	"invalid-field": {
		fires("must be 1 on a liveness probe", w{Container: probe("liveness", "successThreshold: 2")}),
		fires("without a unit: 90", w{Container: probe("liveness", "periodSeconds: 1m30s")}),
		fires("above maxReplicas", w{}, hpa(11)),
		fires("at most 2147483647", w{Spec: "minReadySeconds: 2147483648"}),
		quiet(w{Container: probe("readiness", "successThreshold: 2")}),
		quiet(w{Kind: "DaemonSet", Spec: "updateStrategy: {type: OnDelete, rollingUpdate: {maxSurge: 1}}"}),
	},
	"immutable-field": {
		fires(`serviceName was "a"`, stored{Kind: "StatefulSet", Spec: "serviceName: a"}, w{Kind: "StatefulSet", Spec: "serviceName: b"}),
		fires(`was "OrderedReady" (default)`, stored{Kind: "StatefulSet"}, w{Kind: "StatefulSet", Spec: "podManagementPolicy: Parallel"}),
		fires("give the Job a new name", stored{Kind: "Job", Image: "a:1"}, w{Kind: "Job", Image: "a:2"}),
		quiet(stored{Image: "a:1"}, w{Image: "a:2"}),
		quiet(stored{Kind: "StatefulSet", Spec: "serviceName: a"}, w{Kind: "StatefulSet", Spec: "serviceName: '${NAME}'"}),
		quiet(stored{}, w{Labels: "tier: front"}),
	},
	"rollout-fails": {
		fires("web", w{Startup: "5s", Container: "resources: {requests: {cpu: 3}}"}, nodes(1)),
		quiet(w{Startup: "5s", Container: "resources: {requests: {cpu: 3}}"}, nodes(2)),
		quiet(w{Startup: "20m", Container: ready}),
	},
	"unknown-field": {
		fires("nor has it b2, c3 and d4", w{Pod: "affinity: {a1: 1, b2: 1, c3: 1, d4: 1}"}),
		fires("did you mean periodSeconds? (until then the default, 10", w{Container: probe("liveness", "periodSecond: 3")}),
		fires("move it up, to spec.template.spec.terminationGracePeriodSeconds", w{Container: "terminationGracePeriodSeconds: 9"}),
		fires("move it down, to spec.strategy.rollingUpdate.maxSurge", w{Spec: "strategy: {maxSurge: 1}"}),
		fires("calls it updateStrategy", w{Kind: "StatefulSet", Spec: "strategy: {}"}),
		quiet(w{Meta: "uid: abc", Spec: "fromTheFuture: 1"}),
		quiet(w{Labels: "anything: goes"}),
	},
	"field-ignored": {
		fires("only the last counts: the number 5", w{Spec: "replicas: 3, replicas: 5"}),
		fires("one at a time", w{Kind: "StatefulSet", Spec: "updateStrategy: {rollingUpdate: {maxUnavailable: 2}}"}),
		fires("merge key below", w{Container: "readinessProbe: &p {tcpSocket: {port: 80}, periodSeconds: 2}, livenessProbe: {periodSeconds: 5, <<: *p}"}),
		quiet(w{Container: "readinessProbe: &p {tcpSocket: {port: 80}, periodSeconds: 2}, livenessProbe: {<<: *p, periodSeconds: 5}"}),
	},
	"liveness-kills-startup": {
		quiet(w{Startup: "2m", Meta: "annotations: {rollcast/alive-after: 5s}", Container: "livenessProbe: {httpGet: {port: 80, path: /live}}, " + ready}),
		fires("error", w{Startup: "2m", Meta: "annotations: {rollcast/alive-after: 5s}", Container: probe("liveness", "") + "," + ready}),
		fires("failureThreshold: 11, which allows at least 50s", w{Startup: "31s", Container: probe("liveness", "")}),
		fires("startup probe kills it at 20s to 31s", w{Startup: "10s-40s", Container: probe("startup", "")}),
		quiet(w{Startup: "30s", Container: probe("liveness", "")}),
		quiet(w{Startup: "45s", Container: probe("liveness", "") + "," + probe("startup", "failureThreshold: 30")}),
	},
	"liveness-too-tight": {
		fires("front page", w{Container: "livenessProbe: {httpGet: {port: 80, path: /}}"}, service),
		quiet(w{Image: "nginx:1", Container: "livenessProbe: {httpGet: {port: 80, path: /}}"}, service),
		quiet(w{Container: "livenessProbe: {httpGet: {port: 80}}"}, service),
		fires("slightly slower start", w{Startup: "17s", Container: probe("liveness", "")}),
		fires("one liveness check", w{Container: probe("liveness", "failureThreshold: 1")}),
		fires("gets 1s to start", w{Container: "livenessProbe: {exec: {command: [mongosh, ping]}}"}),
		fires("expects to need 31s", w{Container: probe("liveness", "") + "," + probe("readiness", "initialDelaySeconds: 31")}),
		quiet(w{Startup: "16s", Container: probe("liveness", "")}),
		quiet(w{Container: "livenessProbe: {exec: {command: [sh, -c, cat /tmp/ok]}}"}),
	},
	"probe-reacts-late": {
		fires("first 60s", w{Container: probe("liveness", "initialDelaySeconds: 60")}),
		fires("can hang for 1m51s to 2m1s", w{Container: probe("liveness", "failureThreshold: 12")}),
		fires("takes 11s", w{Container: probe("startup", "timeoutSeconds: 11")}),
		fires("keeps its traffic", w{Container: probe("readiness", "failureThreshold: 12")}, service),
		quiet(w{Container: probe("startup", "failureThreshold: 60, timeoutSeconds: 10") + "," + probe("liveness", "initialDelaySeconds: 60")}),
	},
	"startup-allowance-oversized": {
		fires("allows 5m1s", w{Startup: "5s", Spec: "progressDeadlineSeconds: 300", Container: probe("startup", "failureThreshold: 30")}),
		fires("progressDeadlineSeconds: 300", w{Startup: "5s", Container: ready}),
		quiet(w{Startup: "45s", Spec: "progressDeadlineSeconds: 599", Container: probe("startup", "failureThreshold: 30")}),
	},
	"probe-port-undeclared": {
		fires("use port 8080", w{Container: "ports: [{containerPort: 8080}], " + ready}, fixture.Service("ports: [{port: 80, targetPort: 8080}]")),
		fires("health-probe-bind-address", w{Container: "args: ['--health-probe-bind-address=:8081'], livenessProbe: {httpGet: {port: 9440}}"}),
		quiet(w{Container: "args: ['--health-probe-bind-address=:8081'], livenessProbe: {httpGet: {port: 8081}}"}),
		fires("use a port of this container (web)", w{Container: "ports: [{name: web, containerPort: 80}], readinessProbe: {httpGet: {port: http}}"}),
		fires("never acts", w{Container: "livenessProbe: {httpGet: {port: http}}", Others: "{name: b, image: b, ports: [{name: http, containerPort: 80}]}"}),
		quiet(w{Container: ready}),
	},
	"probe-lacks-tls": {
		fires("scheme: HTTPS", w{Container: "readinessProbe: {httpGet: {port: 443}}"}),
		fires("seems to serve TLS", w{Container: "env: [{name: SERVER_SSL_ENABLED, value: 'true'}], ports: [{containerPort: 80}], livenessProbe: {httpGet: {port: 80}}"}),
		quiet(w{Container: "readinessProbe: {httpGet: {port: 443, scheme: HTTP}}"}),
		quiet(w{Container: "env: [{name: DB_TLS, value: 'true'}], ports: [{containerPort: 80}], livenessProbe: {httpGet: {port: 80}}"}),
		quiet(w{Container: "env: [{name: SERVER_TLS, value: 'true'}], ports: [{containerPort: 80}], livenessProbe: {httpGet: {port: 81}}"}),
	},
	"leader-blocks-rollout": {
		fires("warning", w{Container: "readinessProbe: {exec: {command: [stat, /tmp/operator-sdk-ready]}}"}),
		fires("note", w{Container: "args: [--leader-elect], " + ready}),
		quiet(w{Spec: rolling(0, 1), Container: "args: [--leader-elect], " + ready}),
		quiet(w{Container: "args: [--leader-elect=false], " + ready}),
		quiet(w{Container: "args: [--leader-elect], readinessProbe: {httpGet: {port: 8081}}"}),
	},
	"spread-counts-old-pods": {
		fires("over zone", w{Spec: "replicas: 2", Pod: spread("")}),
		quiet(w{Spec: "replicas: 2", Pod: spread("matchLabelKeys: [pod-template-hash]")}),
		quiet(w{Kind: "StatefulSet", Spec: "replicas: 2", Pod: spread("")}),
	},
	"autoscaler-targets-nothing": {
		fires("name web-api", w{Name: "web-api"}, hpa(2)),
		fires("kind StatefulSet", w{Kind: "StatefulSet"}, hpa(2)),
		quiet(w{}, w{Name: "web-api"}, hpa(2)),
		quiet(w{Name: "website"}, hpa(2)),
	},
	"sigterm-ignored": {
		fires("killed after 30s", w{Container: `command: [sh, -c, "./migrate && ./serve"]`}),
		fires("warning", w{Container: `command: [bash, -c, "./serve | tee log"]`}),
		fires("if its sh is dash", w{Container: `command: [sh, -c, ./serve]`}),
		fires("each pod takes 30s", w{Container: `command: [sleep, infinity]`}),
		quiet(w{Container: `command: [sh, -c, "./migrate && exec ./serve"]`}),
		quiet(w{Container: `args: [sh, -c, "./migrate && ./serve"]`}),
		quiet(w{Image: "alpine:3", Container: `command: [sh, -c, "./migrate && ./serve"]`}),
		quiet(w{Pod: "shareProcessNamespace: true", Container: `command: [sleep, infinity]`}),
		quiet(w{Pod: "terminationGracePeriodSeconds: 5", Container: `command: [sleep, infinity]`}),
		quiet(w{Kind: "Job", Container: `command: [sh, -c, "./a; ./b"]`}),
	},
	"prestop-stops-early": {
		fires("sleep 10s first", w{Container: execHook("[nginx, -s, quit]")}, service),
		quiet(w{Container: execHook("[nginx, -s, quit]")}),
		quiet(w{Container: execHook(`[sh, -c, "sleep 5; nginx -s quit"]`)}, service),
		quiet(w{Container: execHook(`[sh, -c, "kill 1; while kill -0 1; do sleep 1; done"]`)}, service),
	},
	"job-dies-on-eviction": {
		fires("note", w{Kind: "Job", Spec: "backoffLimit: 0"}),
		fires("warning", w{Kind: "Job", Spec: "backoffLimit: 0", Runtime: "10m"}),
		fires("safe-to-evict", w{Kind: "Job", Spec: "backoffLimit: 0"}, scaler),
		quiet(w{Kind: "Job", Spec: "backoffLimit: 1"}),
		quiet(w{Kind: "Job", Meta: hook("pre-upgrade"), Spec: "backoffLimit: 0"}),
		quiet(w{Kind: "Job", Spec: "backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}"}),
	},
	"hook-waits-for-release": {
		fires(`waits for the hook "seed"`, w{Pod: "initContainers: [{name: wait, image: w, args: [job, seed]}]"}, w{Kind: "Job", Name: "seed", Meta: hook("post-install")}),
		fires(`needs Secret "login"`, w{Kind: "Job", Meta: hook("pre-install"), Container: secret}, fixture.Object("v1", "Secret", "name: login", "")),
		quiet(w{Kind: "Job", Meta: hook("pre-install"), Container: secret}, fixture.Object("v1", "Secret", "name: login, "+hook("pre-install"), "")),
		quiet(w{Kind: "Job", Meta: hook("pre-install"), Container: secret}),
		quiet(w{Pod: "initContainers: [{name: wait, image: w, args: [job, seed]}]"}, w{Kind: "Job", Name: "seed"}),
		quiet(w{Pod: "initContainers: [{name: wait, image: w, args: [job, seed-data]}]"}, w{Kind: "Job", Name: "seed", Meta: hook("post-install")}),
	},
	"single-pod-evicted": {
		fires("warning", w{}, balancer, scaler),
		fires("karpenter.sh/do-not-disrupt", w{Pod: "nodeSelector: {karpenter.sh/capacity-type: spot}"}, service),
		quiet(w{}, balancer),
		quiet(w{Spec: "replicas: 2"}, balancer, scaler),
		quiet(w{}, balancer, scaler, budget("b", "minAvailable: 1")),
	},
	"balancer-registers-late": {
		fires("warning", w{Meta: inShop}, service, ingress("ip"), namespace("")),
		fires("note", w{}, service, ingress("ip")),
		quiet(w{Meta: inShop}, service, ingress("ip"), namespace("elbv2.k8s.aws/pod-readiness-gate-inject: enabled")),
		quiet(w{Spec: "minReadySeconds: 30"}, service, ingress("ip")),
		quiet(w{}, service, ingress("instance")),
	},
	"volume-pins-pod": {
		fires("warning", w{Kind: "StatefulSet", Spec: "replicas: 2, volumeClaimTemplates: [{metadata: {name: d}, spec: {storageClassName: local-path}}]"}),
		fires("note", w{Pod: mount}, claim("ReadWriteOnce"), fixture.Object("storage.k8s.io/v1", "StorageClass",
			"name: disk, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}", "provisioner: openebs.io/local")),
		quiet(w{Pod: mount}, claim("ReadWriteOnce")),
		quiet(w{Kind: "StatefulSet", Pod: "nodeName: a", Spec: "volumeClaimTemplates: [{metadata: {name: d}, spec: {storageClassName: local-path}}]"}),
	},
	"pod-security-refuses": {
		fires("restricted level", w{Meta: inShop}, namespace("pod-security.kubernetes.io/enforce: restricted")),
		fires("baseline level", w{Meta: inShop, Pod: "hostNetwork: true"}, namespace("pod-security.kubernetes.io/enforce: baseline")),
		quiet(w{Meta: inShop}, namespace("pod-security.kubernetes.io/enforce: baseline, pod-security.kubernetes.io/warn: restricted")),
		quiet(w{Meta: inShop, Pod: "securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}",
			Container: "securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}}"},
			namespace("pod-security.kubernetes.io/enforce: restricted")),
	},
	"readiness-missing": {
		fires(`the one on "app" passes without it`, w{Image: "nginx:1", Container: "ports: [{containerPort: 80}], " + ready,
			Others: "{name: api, image: api, ports: [{containerPort: 9000}]}"}, service),
		quiet(w{Image: "nginx:1", Container: "ports: [{containerPort: 80}], readinessProbe: {httpGet: {port: 80, path: /api}}",
			Others: "{name: api, image: api, ports: [{containerPort: 9000}]}"}, service),
		fires("note", w{Meta: "uid: a, labels: {addonmanager.kubernetes.io/mode: Reconcile}", Spec: "replicas: 2"}, service),
		fires("warning", w{Meta: "labels: {addonmanager.kubernetes.io/mode: Reconcile}", Spec: "replicas: 2"}, service),
		fires("serving pods fall to 0 of 2", w{Spec: "replicas: 2", Startup: "20s"}, service),
		fires("port 8080 is assumed", w{Container: "ports: [{containerPort: 8080}]"}),
		fires(`container "front"`, w{Container: ready, Others: "{name: front, image: f, ports: [{containerPort: 80}]}"}, service),
		quiet(w{}, fixture.Service("ports: [{name: http-metrics, port: 80}]")),
		quiet(w{Others: "{name: guard, image: quay.io/brancz/kube-rbac-proxy, ports: [{containerPort: 80}]}"}, service),
		quiet(w{}, fixture.Service("clusterIP: None")),
		quiet(w{}, fixture.Service("ports: [{port: 80, targetPort: undeclared}]")),
	},
	"prestop-missing": {
		fires("go to one pod", w{}, fixture.Service("sessionAffinity: ClientIP")),
		fires("accepts them for 1s", w{Meta: "annotations: {rollcast/accepting: 1s}"}, service),
		quiet(w{Meta: "annotations: {rollcast/accepting: 5s}"}, service),
		fires("note", w{}, service),
		fires("warning", w{Shutdown: "1s"}, service),
		fires("raise terminationGracePeriodSeconds to 45", w{Shutdown: "30s"}, balancer),
		quiet(w{Container: "env: [{name: LAMEDUCK, value: 5s}]"}, service),
	},
	"prestop-too-short": {
		fires("sleep: {seconds: 60}", w{Container: sleep(20)}, neg("")),
		fires("sleep: {seconds: 105}", w{Pod: "terminationGracePeriodSeconds: 90", Container: sleep(60)}, neg("slow")),
		quiet(w{Pod: "terminationGracePeriodSeconds: 90", Container: sleep(60)}, neg("other")),
		fires("sleeps only 4s", w{Container: execHook(`[/bin/sh, -c, "sleep 4"]`)}, service),
		fires("seconds: 30", w{Container: sleep(10)}, service, ingress("ip")),
		quiet(w{Container: sleep(10)}, service, ingress("instance")),
		quiet(w{Container: execHook(`[sh, -c, "sleep 2 && nginx -s quit"]`)}, service),
	},
	"prestop-binary-missing": {
		fires("needs sleep", w{Image: "quay.io/oauth2-proxy/oauth2-proxy:v7.6.0", Container: execHook("[sleep, '5']")}),
		quiet(w{Image: "quay.io/oauth2-proxy/oauth2-proxy:v7.5.1", Container: execHook("[sleep, '5']")}),
		quiet(w{Image: "gcr.io/cloud-sql-connectors/cloud-sql-proxy:2.18.0-bookworm", Container: execHook("[sleep, '5']")}),
		fires("seconds: 7", w{Image: "gcr.io/distroless/static:nonroot", Container: execHook(`[/bin/sleep, "7"]`)}),
		quiet(w{Image: "gcr.io/distroless/static:debug", Container: execHook(`[/bin/sleep, "7"]`)}),
	},
	"prestop-exceeds-grace": {
		fires("SIGTERM comes at 30s and SIGKILL at 32s", w{Container: execHook(`[sleep, 1m]`)}),
		fires("leaves it 2s", w{Container: sleep(30)}),
		quiet(w{Container: sleep(29)}),
		quiet(w{Container: sleep(31)}),
	},
	"shutdown-exceeds-grace": {
		fires("killed 20s after SIGTERM", w{Shutdown: "21s", Container: sleep(10)}),
		quiet(w{Shutdown: "20s", Container: sleep(10)}),
		quiet(w{Shutdown: "1s", Pod: "terminationGracePeriodSeconds: 0"}),
	},
	"sidecar-exits-first": {
		fires("runs until 15s", w{Shutdown: "5s", Container: sleep(10), Others: proxy + "}"}),
		quiet(w{Shutdown: "5s", Container: sleep(10), Others: proxy + "," + sleep(15) + "}"}),
		quiet(w{Shutdown: "5s", Pod: "initContainers: [" + proxy + ", restartPolicy: Always}]"}),
	},
	"rollout-downtime": {
		fires("1 extra and 1 unavailable", w{Spec: "strategy: {rollingUpdate: {maxUnavailable: 1}}"}, service),
		fires("two versions", w{Spec: "replicas: 2, strategy: {type: Recreate}"}, service),
		quiet(w{Spec: "strategy: {type: Recreate}"}, service),
		quiet(w{Spec: rolling(0, 1), Container: hostPort}, service),
		quiet(w{Kind: "StatefulSet"}, service),
	},
	"rollout-reduces-capacity": {
		fires("3 of 4 pods", w{Spec: "replicas: 4", Container: ready}, balancer),
		quiet(w{Spec: "replicas: 3", Container: ready}, balancer),
		quiet(w{Spec: "replicas: 4", Container: ready}, service),
	},
	"volume-blocks-rollout": {
		fires("same node", w{Pod: mount}, claim("ReadWriteOnce")),
		fires("only one pod", w{Pod: mount + ", nodeName: a"}, claim("ReadWriteOncePod")),
		quiet(w{Pod: mount + ", nodeSelector: {kubernetes.io/hostname: a}"}, claim("ReadWriteOnce")),
		quiet(w{Pod: mount}, claim("ReadWriteOnce, ReadWriteMany")),
	},
	"placement-blocks-surge": {
		fires("4 nodes for 3 replicas", w{Spec: "replicas: 3", Pod: apart}, nodes(3)),
		fires("spare node", w{Pod: "hostNetwork: true", Container: "ports: [{containerPort: 80}]"}),
		fires("holds port 80", w{Kind: "DaemonSet", Spec: "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}", Container: hostPort}),
		quiet(w{Spec: "replicas: 3", Pod: apart}, nodes(4)),
		quiet(w{Spec: "replicas: 4", Pod: apart}),
		quiet(w{Pod: fixture.AntiAffinity("kubernetes.io/hostname", "matchLabelKeys: [pod-template-hash]")}),
	},
	"quota-needs-requests": {
		fires(`needs limits.memory and requests.cpu on container "app"`, w{}, quota("cpu: 4, limits.memory: 4Gi")),
		fires(`container "setup"`, w{Pod: "initContainers: [{name: setup, image: s}]", Container: "resources: {limits: {cpu: 1}}"}, quota("cpu: 4")),
		fires("Job", w{Kind: "Job"}, quota("requests.memory: 4Gi")),
		quiet(w{Container: "resources: {limits: {cpu: 1}}"}, quota("requests.cpu: 4, requests.ephemeral-storage: 1Gi")),
		quiet(w{Pod: "resources: {requests: {cpu: 1}}"}, quota("cpu: 4")),
		quiet(w{Spec: "replicas: 0"}, quota("cpu: 4")),
		quiet(w{}, quota("cpu: 4"), fixture.Object("v1", "LimitRange", "name: l", "spec: {limits: [{type: Container, default: {cpu: 1}}]}")),
		quiet(w{}, fixture.Object("v1", "ResourceQuota", "name: jobs", "spec: {hard: {cpu: 4}, scopes: [Terminating]}")),
		quiet(w{Kind: "StatefulSet", Meta: "uid: a"}, quota("cpu: 4"), fixture.Object("v1", "Pod",
			"name: web-0, uid: b, annotations: {kubernetes.io/limit-ranger: set}, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, controller: true}]",
			"spec: {containers: [{name: app, resources: {requests: {cpu: 1}}}]}")),
	},
	"quota-blocks-surge": {
		fires("1500m in use + 500m for one pod = 2", w{Spec: "replicas: 2", Container: "resources: {limits: {cpu: 500m}}"},
			w{Name: "other", Spec: rolling(0, 1), Container: "resources: {requests: {cpu: 500m}}"}, quota("requests.cpu: 1900m")),
		quiet(w{Spec: "replicas: 2"}, quota("pods: 3")),
		quiet(w{Spec: "replicas: 4"}, quota("pods: 4")),
	},
	"deadline-too-short": {
		fires("progressDeadlineSeconds: 960", w{Startup: "10m", Container: ready}),
		quiet(w{Startup: "9m", Spec: "replicas: 3", Container: ready}),
		quiet(w{Startup: "never", Container: ready}),
	},
	"rollout-held": {
		fires("is paused", w{Spec: "paused: true"}),
		fires("2 of 3 pods", w{Kind: "StatefulSet", Spec: "replicas: 3, updateStrategy: {rollingUpdate: {partition: 2}}"}),
		quiet(w{Kind: "StatefulSet", Meta: "ownerReferences: [{kind: Kafka, name: k, controller: true}]", Spec: "updateStrategy: {type: OnDelete}"}),
	},
	"rollout-slow": {
		fires("with room for 20 extra pods", w{Startup: "45s", Spec: "replicas: 20," + rolling(1, 0), Container: ready}),
		fires("past the 5m of helm --wait", w{Kind: "StatefulSet", Meta: helm, Startup: "2m", Spec: "replicas: 3", Container: ready}),
		quiet(w{Startup: "4m", Spec: "replicas: 3", Container: ready}),
		quiet(w{Kind: "DaemonSet", Meta: helm, Startup: "4m", Container: ready}),
	},
	"replicas-fights-autoscaler": {
		fires("between 2 and 10", w{Spec: "replicas: 3"}, hpa(2)),
		fires("ScaledObject", w{Spec: "replicas: 3"}, fixture.Object("keda.sh/v1alpha1", "ScaledObject", "name: s", "spec: {scaleTargetRef: {name: web}}")),
		quiet(w{Meta: "uid: abc", Spec: "replicas: 3"}, hpa(2)),
	},
	"statefulset-start-deadlock": {
		fires("Parallel", w{Kind: "StatefulSet", Spec: "replicas: 2", Container: peers}),
		fires("publishNotReadyAddresses", w{Kind: "StatefulSet", Spec: "replicas: 2, serviceName: web, podManagementPolicy: Parallel", Container: peers},
			fixture.Service("clusterIP: None")),
		quiet(w{Kind: "StatefulSet", Spec: "replicas: 2", Container: "args: [web-0.web, other-web-1.web], " + ready}),
	},
	"pdb-blocks-drain": {
		fires("warning budget", w{}, ownedBudget("example.com/v1", "Queue")),
		fires("note budget", w{}, w{Name: "cleaner", Image: "quay.io/strimzi/drain-cleaner:1"}, ownedBudget("kafka.strimzi.io/v1beta2", "Kafka")),
		fires("install the Drain Cleaner", w{}, ownedBudget("kafka.strimzi.io/v1beta2", "Kafka")),
		fires("while KEDA is paused", w{}, pausedKEDA(2), budget("b", "minAvailable: 2")),
		quiet(w{}, pausedKEDA(0), budget("b", "minAvailable: 2")),
		fires("80% of 4, rounded up", w{Spec: "replicas: 4"}, budget("b", "minAvailable: 80%")),
		fires("at its floor", w{Spec: "replicas: 5"}, hpa(2), budget("b", "minAvailable: 2")),
		fires("neither", w{}, budget("b", "")),
		quiet(w{Spec: "replicas: 5"}, budget("b", "minAvailable: 80%")),
		quiet(w{}, budget("b", "maxUnavailable: 1%")),
		quiet(w{Spec: "replicas: 0"}, budget("b", "minAvailable: 1")),
		quiet(w{Kind: "DaemonSet"}, budget("b", "maxUnavailable: 1")),
	},
	"pdb-overlap": {
		fires(`"a" and "b"`, w{}, budget("a", "maxUnavailable: 1"), budget("b", "maxUnavailable: 1, selector: {}")),
		quiet(w{}, budget("a, namespace: x", "maxUnavailable: 1"), budget("b, namespace: z", "maxUnavailable: 1")),
	},
	"pdb-selects-nothing": {
		fires("wants app=web, and the pods have app=wbe", w{Name: "wbe"}, budget("b", "maxUnavailable: 1")),
		quiet(w{Name: "wbe"}, budget("b", "maxUnavailable: 1"), fixture.Object("example.com/v1", "Database", "name: d", "")),
		quiet(w{Kind: "StatefulSet"}, budget("b", "minAvailable: 1, selector: {matchLabels: {statefulset.kubernetes.io/pod-name: web-0}}")),
	},
	"selector-too-broad": {
		fires("add `app: web` to the selector", w{Labels: "tier: front"}, w{Kind: "Job", Name: "j", Labels: "tier: front"}, budget("b", tier)),
		fires("one of them can lose every pod", w{Labels: "tier: front"}, w{Name: "api", Image: "api:1", Labels: "tier: front"}, budget("b", tier)),
		fires("selects the pods of Job", w{}, w{Kind: "Job"}, service),
		quiet(w{Container: "ports: [{name: http, containerPort: 80}]"}, w{Kind: "Job"}, fixture.Service("ports: [{port: 80, targetPort: http}]")),
		quiet(w{Labels: "tier: front"}, w{Name: "canary", Image: "example/app:2", Labels: "tier: front"}, budget("b", tier)),
	},
	"pdb-missing": {
		fires("it needs 3 of its 5 members", w{Kind: "StatefulSet", Spec: "replicas: 5", Image: "zookeeper:3.9"}),
		fires("warning", w{Kind: "StatefulSet", Spec: "replicas: 3", Container: "args: [--replSet=rs0]"}),
		quiet(w{Kind: "StatefulSet", Spec: "replicas: 3", Image: "zookeeper:3.9"}, budget("b", "maxUnavailable: 1")),
		quiet(w{Kind: "StatefulSet", Spec: "replicas: 2", Image: "zookeeper:3.9"}),
		quiet(w{Kind: "StatefulSet", Spec: "replicas: 3", Container: "env: [{name: KAFKA_CONTROLLER_QUORUM_VOTERS, value: a}, {name: KAFKA_PROCESS_ROLES, value: broker}]"}),
		quiet(w{Kind: "StatefulSet", Spec: "replicas: 3", Container: "args: [--etcd-servers=etcd-0, --draft-port=1]"}),
		fires("all 2 pods", w{Spec: "replicas: 2"}, service),
		quiet(w{}, service),
		quiet(w{Spec: "replicas: 2"}, service, budget("b", tier)),
	},
	"update-refused": {
		fires("filled in by default", released("helm"), stored{}, w{Spec: "strategy: {type: Recreate}"}),
		quiet(released("helm3"), stored{}, w{Spec: "strategy: {type: Recreate}"}),
		quiet(released("helm"), stored{Spec: rolling(1, 0)}, w{Spec: "strategy: {type: Recreate}"}),
	},
	"release-fails": {
		fires("set the timeout to 8m", released("helm"), stored{}, w{Startup: "6m", Container: ready}),
		fires("warning", released("helm"), stored{}, w{Startup: "4m-7m", Container: ready}),
		quiet(released("helm"), stored{}, w{Startup: "4m", Container: ready}),
		quiet(released("kubectl"), stored{}, w{Startup: "6m", Container: ready}),
	},
	"pdb-unneeded": {
		fires("no request waits on", w{Spec: "replicas: 2"}, budget("b", "maxUnavailable: 1")),
		quiet(w{Spec: "replicas: 2"}, service, budget("b", "maxUnavailable: 1")),
	},
	"pdb-keeps-unhealthy": {
		fires("AlwaysAllow", w{Spec: "replicas: 2"}, service, budget("b", "maxUnavailable: 1")),
		quiet(w{Spec: "replicas: 2"}, service, budget("b", "maxUnavailable: 1, unhealthyPodEvictionPolicy: IfHealthyBudget")),
	},
	"drain-exceeds-timeout": {
		fires("up to 1h for Job", w{Kind: "Job", Runtime: "1h"}, budget("b", "maxUnavailable: 0")),
		quiet(w{Kind: "Job"}, budget("b", "maxUnavailable: 0")),
		fires("EKS (15m) and AKS (30m)", w{Pod: "terminationGracePeriodSeconds: 3600"}),
		fires("for each replacement", w{Startup: "16m", Spec: "replicas: 2", Container: ready}, budget("b", "maxUnavailable: 1")),
		quiet(w{Shutdown: "10s", Pod: "terminationGracePeriodSeconds: 3600"}),
		quiet(w{Startup: "16m", Spec: "replicas: 2", Container: ready}),
	},
}

func TestEachRuleFiresAndStaysQuiet(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			own := examples[rule.ID]
			isQuiet := func(e example) bool { return e.says == "" }
			if !slices.ContainsFunc(own, isQuiet) || !slices.ContainsFunc(own, func(e example) bool { return !isQuiet(e) }) {
				t.Error("needs an example that fires and a near miss")
			}
			if doc := rule.Doc; len(doc.Symptoms) == 0 || slices.Contains([]string{doc.Summary, doc.Why, doc.Fires, doc.Quiet, doc.Fix}, "") {
				t.Error("the doc is incomplete")
			}
			for i, e := range own {
				said := findingsOf(t, rule.ID, e.input)
				if isQuiet(e) && said != "" || !strings.Contains(said, e.says) {
					t.Errorf("example %d: want %q, got %q", i, e.says, said)
				}
			}
		})
	}
}

// findingsOf returns everything that a rule's findings say, having checked that each can be acted on.
func findingsOf(t *testing.T, rule string, input []any) (said string) {
	t.Helper()
	text := ""
	options := rollcast.Options{}
	var tool released
	var old []rollcast.File
	for _, part := range input {
		if with, isReleased := part.(released); isReleased {
			tool = with
			continue
		}
		if was, isStored := part.(stored); isStored {
			old = []rollcast.File{{Name: "stored.yaml", Data: []byte(w(was).String())}}
			options.Cluster = &rollcast.Cluster{Files: old}
			continue
		}
		text += fmt.Sprint(part)
	}
	manifests, err := rollcast.Load([]rollcast.File{{Name: "in.yaml", Data: []byte(text)}}, options)
	if err != nil {
		t.Fatal(err)
	}
	check, err := manifests.Check(t.Context(), rollcast.CheckOptions{Working: true})
	if err != nil || len(check.Unread) > 0 {
		t.Fatalf("%v %+v in\n%s", err, check, text)
	}
	if tool != "" {
		release, err := manifests.Release(t.Context(), old, rollcast.ReleaseOptions{With: string(tool)})
		if err != nil {
			t.Fatal(err)
		}
		check.Findings = release.Findings
	}
	for _, f := range check.Findings {
		if f.Severity == result.Error && strings.HasSuffix(f.Rule, "-field") && f.Rule != rule && rule != "prestop-exceeds-grace" {
			t.Errorf("the example is not valid: %s", f.Message)
		}
		if f.Rule != rule {
			continue
		}
		said += fmt.Sprintln(f.Severity, f.Message, f.Notes, f.Help)
		for _, label := range f.Labels {
			said += label.Text + "\n"
			if label.Line == 0 || label.Excerpt == "" && !strings.Contains(f.Message, "Secret") { // no excerpt shows one
				t.Errorf("label %+v points at nothing", label)
			}
		}
		if f.Help == "" || f.Field == "" || strings.Contains(said, "%!") {
			t.Errorf("incomplete or garbled: %+v", f)
		}
	}
	return said
}
