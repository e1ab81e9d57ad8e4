apiVersion: v1
items:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{},"name":"app","namespace":"sts"},"spec":{"replicas":3,"selector":{"matchLabels":{"app":"app"}},"template":{"metadata":{"labels":{"app":"app"}},"spec":{"containers":[{"args":["-startup=8s"],"image":"localhost/app:2","imagePullPolicy":"Never","name":"app","readinessProbe":{"httpGet":{"path":"/ready","port":8080},"periodSeconds":3}}],"terminationGracePeriodSeconds":15}}}}
    creationTimestamp: "2026-12-25T15:34:24Z"
    generation: 2
    name: app
    namespace: sts
    resourceVersion: "1338"
    uid: e47a115b-2705-4407-9ff4-a0f541146ada
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 3
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: app
    serviceName: ""
    template:
      metadata:
        labels:
          app: app
      spec:
        containers:
        - args:
          - -startup=8s
          image: localhost/app:2
          imagePullPolicy: Never
          name: app
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /ready
              port: 8080
              scheme: HTTP
            periodSeconds: 3
            successThreshold: 1
            timeoutSeconds: 1
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 15
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
  status:
    availableReplicas: 3
    collisionCount: 0
    currentReplicas: 1
    currentRevision: app-7d67b85bdd
    observedGeneration: 2
    readyReplicas: 3
    replicas: 3
    updateRevision: app-5f94845855
    updatedReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:24Z"
    generateName: app-
    generation: 1
    labels:
      app: app
      apps.kubernetes.io/pod-index: "0"
      controller-revision-hash: app-7d67b85bdd
      statefulset.kubernetes.io/pod-name: app-0
    name: app-0
    namespace: sts
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: app
      uid: e47a115b-2705-4407-9ff4-a0f541146ada
    resourceVersion: "469"
    uid: 8d585dc2-0e71-4b21-ac32-5129bb4232ca
  spec:
    containers:
    - args:
      - -startup=8s
      - -ignore-term
      image: localhost/app:1
      imagePullPolicy: Never
      name: app
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /ready
          port: 8080
          scheme: HTTP
        periodSeconds: 3
        successThreshold: 1
        timeoutSeconds: 1
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-2wtxn
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: app-0
    nodeName: rollcast-node
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 15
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
    - name: kube-api-access-2wtxn
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:26Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:25Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:36Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:36Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:24Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://63f741f0c1698a994278e47bde1589f46c5cb916b042de4892df3a04d39e6cba
      image: localhost/app:1
      imageID: sha256:e9444a573d4c2112c35b84cded01ad5c6dbdff975c641fc4d2136ac29847cff9
      lastState: {}
      name: app
      ready: true
      resources: {}
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T15:34:25Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-2wtxn
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.13
    podIPs:
    - ip: 10.244.0.13
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:25Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:36Z"
    deletionGracePeriodSeconds: 15
    deletionTimestamp: "2026-12-25T15:35:43Z"
    generateName: app-
    generation: 2
    labels:
      app: app
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: app-7d67b85bdd
      statefulset.kubernetes.io/pod-name: app-1
    name: app-1
    namespace: sts
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: app
      uid: e47a115b-2705-4407-9ff4-a0f541146ada
    resourceVersion: "1339"
    uid: aa30af00-42c9-457d-80c7-c1893780f715
  spec:
    containers:
    - args:
      - -startup=8s
      - -ignore-term
      image: localhost/app:1
      imagePullPolicy: Never
      name: app
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /ready
          port: 8080
          scheme: HTTP
        periodSeconds: 3
        successThreshold: 1
        timeoutSeconds: 1
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-h4qpb
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: app-1
    nodeName: rollcast-node
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 15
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
    - name: kube-api-access-h4qpb
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:37Z"
      observedGeneration: 2
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:36Z"
      observedGeneration: 2
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:47Z"
      observedGeneration: 2
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:47Z"
      observedGeneration: 2
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:36Z"
      observedGeneration: 2
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://716a68a200a1d2209655126625608b8cb6197d5c94f367213c2cd5f4aa2a06da
      image: localhost/app:1
      imageID: sha256:e9444a573d4c2112c35b84cded01ad5c6dbdff975c641fc4d2136ac29847cff9
      lastState: {}
      name: app
      ready: true
      resources: {}
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T15:34:36Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-h4qpb
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 2
    phase: Running
    podIP: 10.244.0.20
    podIPs:
    - ip: 10.244.0.20
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:36Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:35:17Z"
    generateName: app-
    generation: 1
    labels:
      app: app
      apps.kubernetes.io/pod-index: "2"
      controller-revision-hash: app-5f94845855
      statefulset.kubernetes.io/pod-name: app-2
    name: app-2
    namespace: sts
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: app
      uid: e47a115b-2705-4407-9ff4-a0f541146ada
    resourceVersion: "1334"
    uid: 617fb78b-e63d-4bc9-9ff0-93d8116b2c29
  spec:
    containers:
    - args:
      - -startup=8s
      image: localhost/app:2
      imagePullPolicy: Never
      name: app
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /ready
          port: 8080
          scheme: HTTP
        periodSeconds: 3
        successThreshold: 1
        timeoutSeconds: 1
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jc9vh
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: app-2
    nodeName: rollcast-node
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 15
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
    - name: kube-api-access-jc9vh
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:18Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:17Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:28Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:28Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:17Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://ad220a2c5ac88c6219eff13303315bb8e146d0ad245e251143a4df9e64ceb898
      image: localhost/app:1
      imageID: sha256:e9444a573d4c2112c35b84cded01ad5c6dbdff975c641fc4d2136ac29847cff9
      lastState: {}
      name: app
      ready: true
      resources: {}
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T15:35:18Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jc9vh
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.46
    podIPs:
    - ip: 10.244.0.46
    qosClass: BestEffort
    startTime: "2026-12-25T15:35:17Z"
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:25.003797Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-0
    namespace: sts
    resourceVersion: "304"
    uid: 8d585dc2-0e71-4b21-ac32-5129bb4232ca
  kind: Event
  lastTimestamp: null
  message: Successfully assigned sts/app-0 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:25Z"
    name: app-0.18f48912c916d064
    namespace: sts
    resourceVersion: "307"
    uid: beedc5e2-b883-47a0-a93d-dc6dea4cd467
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:25Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-0
    namespace: sts
    resourceVersion: "306"
    uid: 8d585dc2-0e71-4b21-ac32-5129bb4232ca
  kind: Event
  lastTimestamp: "2026-12-25T15:34:25Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:25Z"
    name: app-0.18f48912e1cd27bd
    namespace: sts
    resourceVersion: "314"
    uid: a0a08865-6ae2-466e-9b8e-63de91309dc5
  reason: Pulled
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:25Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-0
    namespace: sts
    resourceVersion: "306"
    uid: 8d585dc2-0e71-4b21-ac32-5129bb4232ca
  kind: Event
  lastTimestamp: "2026-12-25T15:34:25Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:25Z"
    name: app-0.18f48912e236079a
    namespace: sts
    resourceVersion: "315"
    uid: 9cf96f15-bf1f-4448-8f47-c968a5fb7a7e
  reason: Created
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:25Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-0
    namespace: sts
    resourceVersion: "306"
    uid: 8d585dc2-0e71-4b21-ac32-5129bb4232ca
  kind: Event
  lastTimestamp: "2026-12-25T15:34:25Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:25Z"
    name: app-0.18f48912e62e4378
    namespace: sts
    resourceVersion: "316"
    uid: 22ff3899-2674-48ad-992d-d3f099fcba69
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:26Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-0
    namespace: sts
    resourceVersion: "306"
    uid: 8d585dc2-0e71-4b21-ac32-5129bb4232ca
  kind: Event
  lastTimestamp: "2026-12-25T15:34:33Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:26Z"
    name: app-0.18f489130d778066
    namespace: sts
    resourceVersion: "434"
    uid: b9fcb6c2-78f7-4dec-80cb-4223a3c7a35b
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:36.205783Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-1
    namespace: sts
    resourceVersion: "470"
    uid: aa30af00-42c9-457d-80c7-c1893780f715
  kind: Event
  lastTimestamp: null
  message: Successfully assigned sts/app-1 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:36Z"
    name: app-1.18f4891564c798f1
    namespace: sts
    resourceVersion: "475"
    uid: 5aaae502-9450-4489-8d40-144d5fa91a26
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:36Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: sts
    resourceVersion: "473"
    uid: aa30af00-42c9-457d-80c7-c1893780f715
  kind: Event
  lastTimestamp: "2026-12-25T15:34:36Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:36Z"
    name: app-1.18f489157fa0e7ee
    namespace: sts
    resourceVersion: "479"
    uid: 7f3acfec-d2ab-41d8-914b-e999c00959a2
  reason: Pulled
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:36Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: sts
    resourceVersion: "473"
    uid: aa30af00-42c9-457d-80c7-c1893780f715
  kind: Event
  lastTimestamp: "2026-12-25T15:34:36Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:36Z"
    name: app-1.18f489158018887d
    namespace: sts
    resourceVersion: "480"
    uid: ff8adeb1-604f-4b54-9775-5e799f0a8d04
  reason: Created
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:36Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: sts
    resourceVersion: "473"
    uid: aa30af00-42c9-457d-80c7-c1893780f715
  kind: Event
  lastTimestamp: "2026-12-25T15:34:36Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:36Z"
    name: app-1.18f4891584e78a16
    namespace: sts
    resourceVersion: "481"
    uid: fac99e0b-c11f-482e-9c4e-aa24eb5de83e
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:37Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: sts
    resourceVersion: "473"
    uid: aa30af00-42c9-457d-80c7-c1893780f715
  kind: Event
  lastTimestamp: "2026-12-25T15:34:44Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:37Z"
    name: app-1.18f48915a18b422f
    namespace: sts
    resourceVersion: "569"
    uid: 1373b9a5-922f-460f-985c-509e248f6526
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:28Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: sts
    resourceVersion: "473"
    uid: aa30af00-42c9-457d-80c7-c1893780f715
  kind: Event
  lastTimestamp: "2026-12-25T15:35:28Z"
  message: Stopping container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:28Z"
    name: app-1.18f489219b710222
    namespace: sts
    resourceVersion: "1336"
    uid: 74a81ca8-7b2c-4846-8493-9e38f0788a7d
  reason: Killing
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:47.329745Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-2
    namespace: sts
    resourceVersion: "626"
    uid: 2f479e24-d358-4b32-8955-1b988dbafd0e
  kind: Event
  lastTimestamp: null
  message: Successfully assigned sts/app-2 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:47Z"
    name: app-2.18f48917fbd1d3d7
    namespace: sts
    resourceVersion: "641"
    uid: 035b7920-3212-461f-9247-9c2ad3175869
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:48Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-2
    namespace: sts
    resourceVersion: "633"
    uid: 2f479e24-d358-4b32-8955-1b988dbafd0e
  kind: Event
  lastTimestamp: "2026-12-25T15:34:48Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:48Z"
    name: app-2.18f48918251711a5
    namespace: sts
    resourceVersion: "684"
    uid: 177ad544-5f92-4515-8a29-2908fa10c87a
  reason: Pulled
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:48Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-2
    namespace: sts
    resourceVersion: "633"
    uid: 2f479e24-d358-4b32-8955-1b988dbafd0e
  kind: Event
  lastTimestamp: "2026-12-25T15:34:48Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:48Z"
    name: app-2.18f48918259e92b4
    namespace: sts
    resourceVersion: "685"
    uid: 3e7ce17e-a890-45eb-8893-895a110e958b
  reason: Created
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:48Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-2
    namespace: sts
    resourceVersion: "633"
    uid: 2f479e24-d358-4b32-8955-1b988dbafd0e
  kind: Event
  lastTimestamp: "2026-12-25T15:34:48Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:48Z"
    name: app-2.18f4891829ea6f99
    namespace: sts
    resourceVersion: "686"
    uid: a7ef406d-1cc2-45fe-aa41-32c9be2a5039
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:48Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-2
    namespace: sts
    resourceVersion: "633"
    uid: 2f479e24-d358-4b32-8955-1b988dbafd0e
  kind: Event
  lastTimestamp: "2026-12-25T15:34:55Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:48Z"
    name: app-2.18f4891836f18a9c
    namespace: sts
    resourceVersion: "826"
    uid: 5b5ee84c-8441-4ead-9310-b558b54122e3
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:01Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-2
    namespace: sts
    resourceVersion: "633"
    uid: 2f479e24-d358-4b32-8955-1b988dbafd0e
  kind: Event
  lastTimestamp: "2026-12-25T15:35:01Z"
  message: Stopping container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:01Z"
    name: app-2.18f4891b5332146c
    namespace: sts
    resourceVersion: "918"
    uid: 04845262-c9e7-4fb0-810a-8c0f4255177b
  reason: Killing
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:35:17.658067Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-2
    namespace: sts
    resourceVersion: "1214"
    uid: 617fb78b-e63d-4bc9-9ff0-93d8116b2c29
  kind: Event
  lastTimestamp: null
  message: Successfully assigned sts/app-2 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:35:17Z"
    name: app-2.18f4891f0b87389e
    namespace: sts
    resourceVersion: "1221"
    uid: fa5f026d-a5c9-4e8b-a1d4-fa22ccb55722
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:18Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-2
    namespace: sts
    resourceVersion: "1216"
    uid: 617fb78b-e63d-4bc9-9ff0-93d8116b2c29
  kind: Event
  lastTimestamp: "2026-12-25T15:35:18Z"
  message: Container image "localhost/app:2" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:35:18Z"
    name: app-2.18f4891f25a89d11
    namespace: sts
    resourceVersion: "1222"
    uid: 20fd3296-378f-4a17-8703-91a9d9d252ee
  reason: Pulled
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:18Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-2
    namespace: sts
    resourceVersion: "1216"
    uid: 617fb78b-e63d-4bc9-9ff0-93d8116b2c29
  kind: Event
  lastTimestamp: "2026-12-25T15:35:18Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:35:18Z"
    name: app-2.18f4891f261015c7
    namespace: sts
    resourceVersion: "1223"
    uid: cf1525fe-b1da-40bf-93a7-4b1a5e3e6fdf
  reason: Created
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:18Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-2
    namespace: sts
    resourceVersion: "1216"
    uid: 617fb78b-e63d-4bc9-9ff0-93d8116b2c29
  kind: Event
  lastTimestamp: "2026-12-25T15:35:18Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:18Z"
    name: app-2.18f4891f2b011aba
    namespace: sts
    resourceVersion: "1224"
    uid: d39614a3-2296-48f9-ada3-72028b2abb2d
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:18Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-2
    namespace: sts
    resourceVersion: "1216"
    uid: 617fb78b-e63d-4bc9-9ff0-93d8116b2c29
  kind: Event
  lastTimestamp: "2026-12-25T15:35:25Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:35:18Z"
    name: app-2.18f4891f4626eda2
    namespace: sts
    resourceVersion: "1328"
    uid: 62f6c5ac-f2d5-4451-a155-f9b26825df72
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:24Z"
  involvedObject:
    apiVersion: apps/v1
    kind: StatefulSet
    name: app
    namespace: sts
    resourceVersion: "302"
    uid: e47a115b-2705-4407-9ff4-a0f541146ada
  kind: Event
  lastTimestamp: "2026-12-25T15:34:24Z"
  message: create Pod app-0 in StatefulSet app successful
  metadata:
    creationTimestamp: "2026-12-25T15:34:24Z"
    name: app.18f48912c8828bc3
    namespace: sts
    resourceVersion: "305"
    uid: 515cf2c5-b7f5-48bb-b238-9b773c35cd6b
  reason: SuccessfulCreate
  reportingComponent: statefulset-controller
  reportingInstance: ""
  source:
    component: statefulset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:36Z"
  involvedObject:
    apiVersion: apps/v1
    kind: StatefulSet
    name: app
    namespace: sts
    resourceVersion: "310"
    uid: e47a115b-2705-4407-9ff4-a0f541146ada
  kind: Event
  lastTimestamp: "2026-12-25T15:34:36Z"
  message: create Pod app-1 in StatefulSet app successful
  metadata:
    creationTimestamp: "2026-12-25T15:34:36Z"
    name: app.18f48915638c9b77
    namespace: sts
    resourceVersion: "472"
    uid: 68183078-87e1-4b7d-9411-9327b62d247a
  reason: SuccessfulCreate
  reportingComponent: statefulset-controller
  reportingInstance: ""
  source:
    component: statefulset-controller
  type: Normal
- apiVersion: v1
  count: 2
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:47Z"
  involvedObject:
    apiVersion: apps/v1
    kind: StatefulSet
    name: app
    namespace: sts
    resourceVersion: "474"
    uid: e47a115b-2705-4407-9ff4-a0f541146ada
  kind: Event
  lastTimestamp: "2026-12-25T15:35:17Z"
  message: create Pod app-2 in StatefulSet app successful
  metadata:
    creationTimestamp: "2026-12-25T15:34:47Z"
    name: app.18f48917f9f2fd97
    namespace: sts
    resourceVersion: "1218"
    uid: 8e7cb101-a2bc-484f-93f3-bccc29a27f3b
  reason: SuccessfulCreate
  reportingComponent: statefulset-controller
  reportingInstance: ""
  source:
    component: statefulset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:01Z"
  involvedObject:
    apiVersion: apps/v1
    kind: StatefulSet
    name: app
    namespace: sts
    resourceVersion: "914"
    uid: e47a115b-2705-4407-9ff4-a0f541146ada
  kind: Event
  lastTimestamp: "2026-12-25T15:35:01Z"
  message: delete Pod app-2 in StatefulSet app successful
  metadata:
    creationTimestamp: "2026-12-25T15:35:01Z"
    name: app.18f4891b529f77fc
    namespace: sts
    resourceVersion: "919"
    uid: eacb654f-f50b-4b5e-a915-c326f4cf0c39
  reason: SuccessfulDelete
  reportingComponent: statefulset-controller
  reportingInstance: ""
  source:
    component: statefulset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:28Z"
  involvedObject:
    apiVersion: apps/v1
    kind: StatefulSet
    name: app
    namespace: sts
    resourceVersion: "1219"
    uid: e47a115b-2705-4407-9ff4-a0f541146ada
  kind: Event
  lastTimestamp: "2026-12-25T15:35:28Z"
  message: delete Pod app-1 in StatefulSet app successful
  metadata:
    creationTimestamp: "2026-12-25T15:35:28Z"
    name: app.18f489219b60cd87
    namespace: sts
    resourceVersion: "1337"
    uid: c1df7653-9089-4aae-adf3-a71971516d83
  reason: SuccessfulDelete
  reportingComponent: statefulset-controller
  reportingInstance: ""
  source:
    component: statefulset-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
