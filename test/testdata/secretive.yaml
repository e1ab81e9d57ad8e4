# A cluster with the secret "hunter2" wherever secrets turn up.
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: shop}, stringData: {key: hunter2}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: shop}, data: {key: hunter2}}
- apiVersion: v1
  kind: Node
  metadata: {name: n1, uid: n1, labels: {kubernetes.io/hostname: n1}, annotations: {join-token: hunter2}}
  spec: {providerID: "azure:///subscriptions/hunter2/vm/1"}
  status: &node
    allocatable: {cpu: "8", pods: "110"}
    addresses: [{type: ExternalDNS, address: hunter2}]
    nodeInfo: {kubeletVersion: v1.30.1, machineID: hunter2}
    conditions: [{type: Ready, status: "True", message: hunter2, lastHeartbeatTime: "2026-01-01T12:00:00Z"}]
- {apiVersion: v1, kind: Node, metadata: {name: n2, uid: n2, labels: {kubernetes.io/hostname: n2}}, status: *node}
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
    uid: web
    generation: 2
    creationTimestamp: "2026-01-01T10:00:00Z"
    managedFields: [{manager: hunter2}]
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{"env": "hunter2"}'
      kubernetes.io/change-cause: kubectl set env KEY=hunter2
      rollcast/shutdown: 3s
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}, annotations: {vault/token: hunter2}}
      spec: &web
        nodeSelector: {kubernetes.io/hostname: n1}
        imagePullSecrets: [{name: hunter2}]
        volumes:
        - {name: a, secret: {secretName: hunter2}}
        - {name: b, csi: {driver: d, volumeAttributes: {key: hunter2}}}
        - {name: c, hostPath: {path: /hunter2}}
        - {name: d, emptyDir: {}}
        containers:
        - &app
          name: app
          image: web:1
          command: [serve, hunter2]
          args: [--key=hunter2]
          env: [{name: KEY, value: hunter2-new}]
          envFrom: [{secretRef: {name: hunter2}}]
          readinessProbe: {httpGet: {port: 80, path: "/ready?key=hunter2", httpHeaders: [{name: Authorization, value: hunter2}]}}
          livenessProbe: {exec: {command: [check, -p, hunter2]}}
          lifecycle:
            postStart: {exec: {command: [hunter2]}}
            preStop: {exec: {command: [/hunter2/sh, -c, "sleep 1m; curl -u hunter2 drain"]}}
  status:
    observedGeneration: 2
    replicas: 2
    updatedReplicas: 1
    readyReplicas: 1
    conditions: [{type: Progressing, status: "True", reason: ReplicaSetUpdated, message: hunter2, lastUpdateTime: "2026-01-01T11:55:00Z"}]
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: web-new
    namespace: shop
    uid: web-new
    labels: &new {app: web, pod-template-hash: new}
    ownerReferences: &ofWeb [{apiVersion: apps/v1, kind: Deployment, name: web, controller: true}]
  spec: {replicas: 1, template: {metadata: {labels: *new, annotations: {vault/token: hunter2}}, spec: *web}}
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: web-old, namespace: shop, uid: web-old, labels: &old {app: web, pod-template-hash: old}, ownerReferences: *ofWeb}
  spec:
    replicas: 1
    template:
      metadata: {labels: *old, annotations: {vault/token: hunter2}}
      spec: {<<: *web, containers: [{<<: *app, env: [{name: KEY, value: hunter2-old}]}]}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-old-1
    namespace: shop
    uid: web-old-1
    labels: *old
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-old, controller: true}]
  spec: {<<: *web, nodeName: n1}
  status: &ready {phase: Running, conditions: [{type: Ready, status: "True", lastTransitionTime: "2026-01-01T10:00:10Z"}]}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-new-1
    namespace: shop
    uid: web-new-1
    labels: *new
    creationTimestamp: "2026-01-01T11:55:00Z"
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-new, controller: true}]
  spec: {<<: *web, nodeName: n1, ephemeralContainers: [{name: debug, image: sh, command: [hunter2]}]}
  status:
    phase: Running
    containerStatuses:
    - name: app
      restartCount: 4
      state: {waiting: {reason: CrashLoopBackOff, message: hunter2}}
      lastState:
        terminated: {exitCode: 137, reason: Error, message: "bad key hunter2", startedAt: "2026-01-01T11:58:00Z", finishedAt: "2026-01-01T11:59:00Z"}
- apiVersion: v1
  kind: Event
  metadata: {name: e1, namespace: shop}
  involvedObject: &aboutPod {kind: Pod, namespace: shop, name: web-new-1, uid: web-new-1, fieldPath: "spec.containers{app}"}
  reason: Unhealthy
  message: "Liveness probe failed: wrong password hunter2"
  lastTimestamp: "2026-01-01T11:58:30Z"
- apiVersion: v1
  kind: Event
  metadata: {name: e2, namespace: shop}
  involvedObject: *aboutPod
  reason: Killing
  message: Container app failed liveness probe, will be restarted
  lastTimestamp: "2026-01-01T11:58:30Z"
- {apiVersion: v1, kind: Event, metadata: {name: e4, namespace: shop}, involvedObject: *aboutPod, reason: TriggeredScaleUp, message: hunter2}
- {apiVersion: v1, kind: Event, metadata: {name: hunter2.e3, namespace: shop}, involvedObject: {kind: Secret, name: hunter2}, reason: Synced}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db, namespace: shop, uid: db}
  spec:
    replicas: 3
    selector: {matchLabels: {app: db}}
    template: &db
      metadata: {labels: {app: db}}
      spec:
        containers:
        - name: db
          image: gcr.io/distroless/db:1
          env: [{name: PEERS, value: "root:hunter2@db-2.db:5432"}]
          readinessProbe: {tcpSocket: {port: 5432, host: hunter2}}
          livenessProbe: {exec: {command: [cat, /hunter2]}}
          lifecycle: {preStop: {exec: {command: [/bin/sleep, "5"]}}}
- apiVersion: apps/v1
  kind: ControllerRevision
  metadata: {name: db-1, namespace: shop, uid: db-1, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, controller: true}]}
  data: {spec: {template: *db}}
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: backup, namespace: shop, uid: backup}
  spec: {schedule: "@daily", jobTemplate: {metadata: {annotations: {key: hunter2}}, spec: {template: {spec: *web}}}}
- apiVersion: v1
  kind: Service
  metadata: {name: front, namespace: shop, uid: front, annotations: {lb/key: hunter2}}
  spec: {clusterIP: hunter2, selector: {app: web}, ports: [{port: 80}]}
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: in, namespace: shop, uid: in, annotations: {nginx/snippet: hunter2, alb.ingress.kubernetes.io/target-type: ip}}
  spec: {rules: [{host: hunter2, http: {paths: [{path: /hunter2, backend: {service: {name: front}}}]}}]}
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: other, namespace: shop, uid: other}
  spec: {scaleTargetRef: {name: none}, triggers: [{metadata: {host: "amqp://hunter2@queue"}}]}
- {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv, uid: pv}, spec: {csi: {volumeAttributes: {key: hunter2}}}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: policy, uid: policy}
  webhooks:
  - name: policy.example.com
    clientConfig: {url: "https://hunter2@example.com", caBundle: hunter2}
    matchConditions: [{name: some, expression: "key == 'hunter2'"}]
    rules: [{apiGroups: [""], operations: [CREATE], resources: [pods/eviction]}]
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: caches.example.com, uid: caches}
  spec:
    group: example.com
    names: {kind: Cache}
    conversion: {webhook: {clientConfig: {caBundle: hunter2}}}
    versions: [{name: v1, schema: {default: hunter2}, subresources: {scale: {specReplicasPath: .spec.size.pods}}}]
- {apiVersion: example.com/v1, kind: Cache, metadata: {name: cache, namespace: data, uid: cache}, spec: {size: {pods: 3}, pin: 24681357, key: hunter2}}
- apiVersion: v1
  kind: Pod
  metadata:
    name: cache-0
    namespace: data
    uid: cache-0
    labels: {app: cache}
    ownerReferences: [{apiVersion: example.com/v1, kind: Cache, name: cache, controller: true}]
  spec: {nodeName: n2, containers: [{name: cache, image: cache:1}]}
  status: *ready
- {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: cache, namespace: data, uid: b}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: cache}}}}
