apiVersion: v1
items:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{},"name":"app","namespace":"revert"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"app"}},"template":{"metadata":{"labels":{"app":"app"}},"spec":{"containers":[{"args":[],"image":"localhost/app:1","imagePullPolicy":"Never","name":"app","readinessProbe":{"httpGet":{"path":"/ready","port":8080},"periodSeconds":3}}]}}}}
    creationTimestamp: "2026-12-25T15:35:10Z"
    generation: 3
    name: app
    namespace: revert
    resourceVersion: "1448"
    uid: b6f41a5f-1fdc-4843-8cf3-a62a9746aa7c
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 2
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
        - image: localhost/app:1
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
        terminationGracePeriodSeconds: 30
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
  status:
    availableReplicas: 1
    collisionCount: 0
    currentReplicas: 1
    currentRevision: app-7d98b6d54b
    observedGeneration: 3
    readyReplicas: 1
    replicas: 2
    updateRevision: app-7d98b6d54b
    updatedReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:35:10Z"
    generateName: app-
    generation: 1
    labels:
      app: app
      apps.kubernetes.io/pod-index: "0"
      controller-revision-hash: app-7d98b6d54b
      statefulset.kubernetes.io/pod-name: app-0
    name: app-0
    namespace: revert
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: app
      uid: b6f41a5f-1fdc-4843-8cf3-a62a9746aa7c
    resourceVersion: "1135"
    uid: 2216e035-37a2-48f6-b461-7a0009aedad3
  spec:
    containers:
    - image: localhost/app:1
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
        name: kube-api-access-rjsbb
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
    - name: kube-api-access-rjsbb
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
      lastTransitionTime: "2026-12-25T15:35:11Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:10Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:11Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:11Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:10Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://e9da42f813b6a299dc9f608180c2d0ffeccd56fd70c0404f4e984638275cc5e6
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
          startedAt: "2026-12-25T15:35:10Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-rjsbb
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.42
    podIPs:
    - ip: 10.244.0.42
    qosClass: BestEffort
    startTime: "2026-12-25T15:35:10Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:35:16Z"
    generateName: app-
    generation: 1
    labels:
      app: app
      apps.kubernetes.io/pod-index: "1"
      controller-revision-hash: app-749d67dfd8
      statefulset.kubernetes.io/pod-name: app-1
    name: app-1
    namespace: revert
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: app
      uid: b6f41a5f-1fdc-4843-8cf3-a62a9746aa7c
    resourceVersion: "1426"
    uid: 00006fa7-c786-4176-a960-d8daba27c17e
  spec:
    containers:
    - args:
      - -crash-after=1s
      - -startup=20s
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
        name: kube-api-access-rhzvg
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
    - name: kube-api-access-rhzvg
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
      lastTransitionTime: "2026-12-25T15:35:17Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:16Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:16Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:16Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:16Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://bf9bc9809ce8583a536306f618e53ba2c5272fbe4cac79647a52eec8491fb1ac
      image: localhost/app:1
      imageID: sha256:e9444a573d4c2112c35b84cded01ad5c6dbdff975c641fc4d2136ac29847cff9
      lastState:
        terminated:
          containerID: containerd://bf9bc9809ce8583a536306f618e53ba2c5272fbe4cac79647a52eec8491fb1ac
          exitCode: 1
          finishedAt: "2026-12-25T15:35:34Z"
          reason: Error
          startedAt: "2026-12-25T15:35:33Z"
      name: app
      ready: false
      resources: {}
      restartCount: 2
      started: false
      state:
        waiting:
          message: back-off 20s restarting failed container=app pod=app-1_revert(00006fa7-c786-4176-a960-d8daba27c17e)
          reason: CrashLoopBackOff
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-rhzvg
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.45
    podIPs:
    - ip: 10.244.0.45
    qosClass: BestEffort
    startTime: "2026-12-25T15:35:16Z"
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:35:10.037990Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-0
    namespace: revert
    resourceVersion: "1114"
    uid: 2216e035-37a2-48f6-b461-7a0009aedad3
  kind: Event
  lastTimestamp: null
  message: Successfully assigned revert/app-0 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:35:10Z"
    name: app-0.18f4891d45561078
    namespace: revert
    resourceVersion: "1118"
    uid: 3615613f-3b08-4d98-9d4e-806d7cefe2f2
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-0
    namespace: revert
    resourceVersion: "1115"
    uid: 2216e035-37a2-48f6-b461-7a0009aedad3
  kind: Event
  lastTimestamp: "2026-12-25T15:35:10Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:35:10Z"
    name: app-0.18f4891d5f0ca1a4
    namespace: revert
    resourceVersion: "1121"
    uid: 0a04cdb1-e396-4ed6-8d3c-3a89ce2daff7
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
  firstTimestamp: "2026-12-25T15:35:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-0
    namespace: revert
    resourceVersion: "1115"
    uid: 2216e035-37a2-48f6-b461-7a0009aedad3
  kind: Event
  lastTimestamp: "2026-12-25T15:35:10Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:35:10Z"
    name: app-0.18f4891d5f9c3afc
    namespace: revert
    resourceVersion: "1123"
    uid: 230ef4cf-2c22-4a51-a211-7355b872d227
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
  firstTimestamp: "2026-12-25T15:35:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-0
    namespace: revert
    resourceVersion: "1115"
    uid: 2216e035-37a2-48f6-b461-7a0009aedad3
  kind: Event
  lastTimestamp: "2026-12-25T15:35:10Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:10Z"
    name: app-0.18f4891d650f7d30
    namespace: revert
    resourceVersion: "1127"
    uid: a9751bb2-4483-497f-9cc8-98ea5b7f4bdc
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:35:11.621383Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-1
    namespace: revert
    resourceVersion: "1136"
    uid: e777f0a4-2c52-4f9c-b550-39ff62f7ce2c
  kind: Event
  lastTimestamp: null
  message: Successfully assigned revert/app-1 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:35:11Z"
    name: app-1.18f4891da3b6cef3
    namespace: revert
    resourceVersion: "1140"
    uid: 7ca41da4-960e-43b3-9a8f-a4d61b11a006
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:12Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: revert
    resourceVersion: "1137"
    uid: e777f0a4-2c52-4f9c-b550-39ff62f7ce2c
  kind: Event
  lastTimestamp: "2026-12-25T15:35:12Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:35:12Z"
    name: app-1.18f4891dbf0e4535
    namespace: revert
    resourceVersion: "1143"
    uid: 62af98ad-83d4-4237-b965-5c7fcfc398b2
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
  firstTimestamp: "2026-12-25T15:35:12Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: revert
    resourceVersion: "1137"
    uid: e777f0a4-2c52-4f9c-b550-39ff62f7ce2c
  kind: Event
  lastTimestamp: "2026-12-25T15:35:12Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:35:12Z"
    name: app-1.18f4891dbfbf9939
    namespace: revert
    resourceVersion: "1144"
    uid: 59cb917b-ae43-40da-b1dc-afd402fac792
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
  firstTimestamp: "2026-12-25T15:35:12Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: revert
    resourceVersion: "1137"
    uid: e777f0a4-2c52-4f9c-b550-39ff62f7ce2c
  kind: Event
  lastTimestamp: "2026-12-25T15:35:12Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:12Z"
    name: app-1.18f4891dc561d150
    namespace: revert
    resourceVersion: "1145"
    uid: e9100615-d2b6-42b3-a52f-8d51d7b9c2de
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:15Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: revert
    resourceVersion: "1137"
    uid: e777f0a4-2c52-4f9c-b550-39ff62f7ce2c
  kind: Event
  lastTimestamp: "2026-12-25T15:35:15Z"
  message: Stopping container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:15Z"
    name: app-1.18f4891ea0b5300b
    namespace: revert
    resourceVersion: "1184"
    uid: 8ab8acd7-88e1-453d-96ca-be223586cb5d
  reason: Killing
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:35:16.641749Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-1
    namespace: revert
    resourceVersion: "1196"
    uid: 00006fa7-c786-4176-a960-d8daba27c17e
  kind: Event
  lastTimestamp: null
  message: Successfully assigned revert/app-1 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:35:16Z"
    name: app-1.18f4891ecef36f5f
    namespace: revert
    resourceVersion: "1200"
    uid: a0680333-1424-47ff-9329-4d5881613cfc
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 3
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:17Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: revert
    resourceVersion: "1197"
    uid: 00006fa7-c786-4176-a960-d8daba27c17e
  kind: Event
  lastTimestamp: "2026-12-25T15:35:32Z"
  message: Container image "localhost/app:2" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:35:17Z"
    name: app-1.18f4891ee9476624
    namespace: revert
    resourceVersion: "1381"
    uid: 4e055f31-4e41-4888-959c-67be65ea1b8c
  reason: Pulled
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 3
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:17Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: revert
    resourceVersion: "1197"
    uid: 00006fa7-c786-4176-a960-d8daba27c17e
  kind: Event
  lastTimestamp: "2026-12-25T15:35:32Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:35:17Z"
    name: app-1.18f4891ee9c06c84
    namespace: revert
    resourceVersion: "1382"
    uid: e63a09ed-d541-4385-a7bf-a663d81be22c
  reason: Created
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 3
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:17Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: revert
    resourceVersion: "1197"
    uid: 00006fa7-c786-4176-a960-d8daba27c17e
  kind: Event
  lastTimestamp: "2026-12-25T15:35:33Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:17Z"
    name: app-1.18f4891eedf61a8e
    namespace: revert
    resourceVersion: "1383"
    uid: 9ab3e9b5-dc94-4da4-ad20-e65ec4ed9b05
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 3
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:17Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: revert
    resourceVersion: "1197"
    uid: 00006fa7-c786-4176-a960-d8daba27c17e
  kind: Event
  lastTimestamp: "2026-12-25T15:35:33Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:35:17Z"
    name: app-1.18f4891f0930ce37
    namespace: revert
    resourceVersion: "1387"
    uid: cfd37d34-8cdb-4320-8f4e-5af78eb5b244
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-1
    namespace: revert
    resourceVersion: "1197"
    uid: 00006fa7-c786-4176-a960-d8daba27c17e
  kind: Event
  lastTimestamp: "2026-12-25T15:35:35Z"
  message: Back-off restarting failed container app in pod app-1_revert(00006fa7-c786-4176-a960-d8daba27c17e)
  metadata:
    creationTimestamp: "2026-12-25T15:35:20Z"
    name: app-1.18f4891fbeb74075
    namespace: revert
    resourceVersion: "1425"
    uid: acaf0683-bda9-4540-870c-b440ad50fafe
  reason: BackOff
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:10Z"
  involvedObject:
    apiVersion: apps/v1
    kind: StatefulSet
    name: app
    namespace: revert
    resourceVersion: "1111"
    uid: b6f41a5f-1fdc-4843-8cf3-a62a9746aa7c
  kind: Event
  lastTimestamp: "2026-12-25T15:35:10Z"
  message: create Pod app-0 in StatefulSet app successful
  metadata:
    creationTimestamp: "2026-12-25T15:35:10Z"
    name: app.18f4891d4481e068
    namespace: revert
    resourceVersion: "1117"
    uid: 4302408e-4adb-4591-a86e-7ca4551a3473
  reason: SuccessfulCreate
  reportingComponent: statefulset-controller
  reportingInstance: ""
  source:
    component: statefulset-controller
  type: Normal
- apiVersion: v1
  count: 2
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:11Z"
  involvedObject:
    apiVersion: apps/v1
    kind: StatefulSet
    name: app
    namespace: revert
    resourceVersion: "1119"
    uid: b6f41a5f-1fdc-4843-8cf3-a62a9746aa7c
  kind: Event
  lastTimestamp: "2026-12-25T15:35:16Z"
  message: create Pod app-1 in StatefulSet app successful
  metadata:
    creationTimestamp: "2026-12-25T15:35:11Z"
    name: app.18f4891da2e6d56f
    namespace: revert
    resourceVersion: "1199"
    uid: 0771cd41-b46d-4f85-8ef2-2cac49aaee6b
  reason: SuccessfulCreate
  reportingComponent: statefulset-controller
  reportingInstance: ""
  source:
    component: statefulset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:15Z"
  involvedObject:
    apiVersion: apps/v1
    kind: StatefulSet
    name: app
    namespace: revert
    resourceVersion: "1179"
    uid: b6f41a5f-1fdc-4843-8cf3-a62a9746aa7c
  kind: Event
  lastTimestamp: "2026-12-25T15:35:15Z"
  message: delete Pod app-1 in StatefulSet app successful
  metadata:
    creationTimestamp: "2026-12-25T15:35:15Z"
    name: app.18f4891ea0876816
    namespace: revert
    resourceVersion: "1183"
    uid: 139d4c77-ffa9-4f8b-8cc8-47e8b209a010
  reason: SuccessfulDelete
  reportingComponent: statefulset-controller
  reportingInstance: ""
  source:
    component: statefulset-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
