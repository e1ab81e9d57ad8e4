apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"app","namespace":"initcrash"},"spec":{"replicas":1,"selector":{"matchLabels":{"app":"app"}},"template":{"metadata":{"labels":{"app":"app"}},"spec":{"containers":[{"args":[],"image":"localhost/app:2","imagePullPolicy":"Never","name":"app","readinessProbe":{"httpGet":{"path":"/ready","port":8080},"periodSeconds":3}}],"initContainers":[{"command":["app","-crash-after=2s"],"image":"localhost/app:1","imagePullPolicy":"Never","name":"migrate"}]}}}}
    creationTimestamp: "2026-12-25T15:35:00Z"
    generation: 2
    name: app
    namespace: initcrash
    resourceVersion: "1022"
    uid: 1cb42222-cb0a-47c0-826c-4a9691e1bd51
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: app
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: app
      spec:
        containers:
        - image: localhost/app:2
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
        initContainers:
        - command:
          - app
          - -crash-after=2s
          image: localhost/app:1
          imagePullPolicy: Never
          name: migrate
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2026-12-25T15:35:01Z"
      lastUpdateTime: "2026-12-25T15:35:01Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-25T15:35:00Z"
      lastUpdateTime: "2026-12-25T15:35:04Z"
      message: ReplicaSet "app-555b586cc5" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 1
    replicas: 2
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-25T15:35:04Z"
    generation: 1
    labels:
      app: app
      pod-template-hash: 555b586cc5
    name: app-555b586cc5
    namespace: initcrash
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: app
      uid: 1cb42222-cb0a-47c0-826c-4a9691e1bd51
    resourceVersion: "1019"
    uid: 5c184169-6d98-4bb7-81ea-85b0d2b87e6b
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: app
        pod-template-hash: 555b586cc5
    template:
      metadata:
        labels:
          app: app
          pod-template-hash: 555b586cc5
      spec:
        containers:
        - image: localhost/app:2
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
        initContainers:
        - command:
          - app
          - -crash-after=2s
          image: localhost/app:1
          imagePullPolicy: Never
          name: migrate
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T15:35:00Z"
    generation: 1
    labels:
      app: app
      pod-template-hash: 7bfb6445fb
    name: app-7bfb6445fb
    namespace: initcrash
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: app
      uid: 1cb42222-cb0a-47c0-826c-4a9691e1bd51
    resourceVersion: "912"
    uid: 2b16536e-69a5-4ce7-8e35-4f63f41a9344
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: app
        pod-template-hash: 7bfb6445fb
    template:
      metadata:
        labels:
          app: app
          pod-template-hash: 7bfb6445fb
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
  status:
    availableReplicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:35:04Z"
    generateName: app-555b586cc5-
    generation: 1
    labels:
      app: app
      pod-template-hash: 555b586cc5
    name: app-555b586cc5-n22n8
    namespace: initcrash
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-555b586cc5
      uid: 5c184169-6d98-4bb7-81ea-85b0d2b87e6b
    resourceVersion: "1826"
    uid: f4c45847-8657-4379-82d1-f2ffa189fbbd
  spec:
    containers:
    - image: localhost/app:2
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
        name: kube-api-access-fs8mp
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    initContainers:
    - command:
      - app
      - -crash-after=2s
      image: localhost/app:1
      imagePullPolicy: Never
      name: migrate
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fs8mp
        readOnly: true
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
    - name: kube-api-access-fs8mp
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
      lastTransitionTime: "2026-12-25T15:35:05Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:04Z"
      message: 'containers with incomplete status: [migrate]'
      observedGeneration: 1
      reason: ContainersNotInitialized
      status: "False"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:04Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:04Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:04Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - image: localhost/app:2
      imageID: ""
      lastState: {}
      name: app
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          reason: PodInitializing
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fs8mp
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    initContainerStatuses:
    - containerID: containerd://0b70204ececf3055832299adf86ee39aab9c4f0233b69a4bad20bcb50e2f83cf
      image: localhost/app:1
      imageID: sha256:e9444a573d4c2112c35b84cded01ad5c6dbdff975c641fc4d2136ac29847cff9
      lastState:
        terminated:
          containerID: containerd://0b70204ececf3055832299adf86ee39aab9c4f0233b69a4bad20bcb50e2f83cf
          exitCode: 1
          finishedAt: "2026-12-25T15:38:18Z"
          reason: Error
          startedAt: "2026-12-25T15:38:16Z"
      name: migrate
      ready: false
      resources: {}
      restartCount: 5
      started: false
      state:
        waiting:
          message: back-off 2m40s restarting failed container=migrate pod=app-555b586cc5-n22n8_initcrash(f4c45847-8657-4379-82d1-f2ffa189fbbd)
          reason: CrashLoopBackOff
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fs8mp
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Pending
    podIP: 10.244.0.39
    podIPs:
    - ip: 10.244.0.39
    qosClass: BestEffort
    startTime: "2026-12-25T15:35:04Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:35:00Z"
    generateName: app-7bfb6445fb-
    generation: 1
    labels:
      app: app
      pod-template-hash: 7bfb6445fb
    name: app-7bfb6445fb-hjqql
    namespace: initcrash
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-7bfb6445fb
      uid: 2b16536e-69a5-4ce7-8e35-4f63f41a9344
    resourceVersion: "911"
    uid: 7bc7d308-e218-484e-b588-5e999d5dd218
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
        name: kube-api-access-zx8mg
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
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
    - name: kube-api-access-zx8mg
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
      lastTransitionTime: "2026-12-25T15:35:01Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:00Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:01Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:01Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:00Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://4e961fdc049b9a40216ec3738166a9d4b12cb3fa040a582650c3e082f59008b3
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
          startedAt: "2026-12-25T15:35:00Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-zx8mg
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.35
    podIPs:
    - ip: 10.244.0.35
    qosClass: BestEffort
    startTime: "2026-12-25T15:35:00Z"
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:35:04.890307Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-555b586cc5-n22n8
    namespace: initcrash
    resourceVersion: "1012"
    uid: f4c45847-8657-4379-82d1-f2ffa189fbbd
  kind: Event
  lastTimestamp: null
  message: Successfully assigned initcrash/app-555b586cc5-n22n8 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:35:04Z"
    name: app-555b586cc5-n22n8.18f4891c1282b065
    namespace: initcrash
    resourceVersion: "1020"
    uid: ba958c1a-f2a3-44f4-9d00-34ebb009947e
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:05Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{migrate}
    kind: Pod
    name: app-555b586cc5-n22n8
    namespace: initcrash
    resourceVersion: "1015"
    uid: f4c45847-8657-4379-82d1-f2ffa189fbbd
  kind: Event
  lastTimestamp: "2026-12-25T15:38:15Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:35:05Z"
    name: app-555b586cc5-n22n8.18f4891c2bbc57d9
    namespace: initcrash
    resourceVersion: "1793"
    uid: 2110aa5c-8327-4223-b80b-0b0e2c3ad3cf
  reason: Pulled
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:05Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{migrate}
    kind: Pod
    name: app-555b586cc5-n22n8
    namespace: initcrash
    resourceVersion: "1015"
    uid: f4c45847-8657-4379-82d1-f2ffa189fbbd
  kind: Event
  lastTimestamp: "2026-12-25T15:38:15Z"
  message: 'Created container: migrate'
  metadata:
    creationTimestamp: "2026-12-25T15:35:05Z"
    name: app-555b586cc5-n22n8.18f4891c2c010486
    namespace: initcrash
    resourceVersion: "1796"
    uid: 6f4cdf1e-cacf-4b63-b764-e148535763ce
  reason: Created
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:05Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{migrate}
    kind: Pod
    name: app-555b586cc5-n22n8
    namespace: initcrash
    resourceVersion: "1015"
    uid: f4c45847-8657-4379-82d1-f2ffa189fbbd
  kind: Event
  lastTimestamp: "2026-12-25T15:38:16Z"
  message: Started container migrate
  metadata:
    creationTimestamp: "2026-12-25T15:35:05Z"
    name: app-555b586cc5-n22n8.18f4891c31146a33
    namespace: initcrash
    resourceVersion: "1797"
    uid: 24acc162-61aa-4f02-81f3-cbf368c2a8bd
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 22
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{migrate}
    kind: Pod
    name: app-555b586cc5-n22n8
    namespace: initcrash
    resourceVersion: "1015"
    uid: f4c45847-8657-4379-82d1-f2ffa189fbbd
  kind: Event
  lastTimestamp: "2026-12-25T15:39:46Z"
  message: Back-off restarting failed container migrate in pod app-555b586cc5-n22n8_initcrash(f4c45847-8657-4379-82d1-f2ffa189fbbd)
  metadata:
    creationTimestamp: "2026-12-25T15:35:10Z"
    name: app-555b586cc5-n22n8.18f4891d64bc1769
    namespace: initcrash
    resourceVersion: "1869"
    uid: 96cec475-db09-47cc-b052-763569964e01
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
  firstTimestamp: "2026-12-25T15:35:04Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-555b586cc5
    namespace: initcrash
    resourceVersion: "1010"
    uid: 5c184169-6d98-4bb7-81ea-85b0d2b87e6b
  kind: Event
  lastTimestamp: "2026-12-25T15:35:04Z"
  message: 'Created pod: app-555b586cc5-n22n8'
  metadata:
    creationTimestamp: "2026-12-25T15:35:04Z"
    name: app-555b586cc5.18f4891c1152b9b7
    namespace: initcrash
    resourceVersion: "1017"
    uid: 0bfacf17-f0ea-4aee-be58-993e906ec431
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:35:00.121768Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-7bfb6445fb-hjqql
    namespace: initcrash
    resourceVersion: "883"
    uid: 7bc7d308-e218-484e-b588-5e999d5dd218
  kind: Event
  lastTimestamp: null
  message: Successfully assigned initcrash/app-7bfb6445fb-hjqql to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:35:00Z"
    name: app-7bfb6445fb-hjqql.18f4891af648a2ba
    namespace: initcrash
    resourceVersion: "887"
    uid: d09e14ca-bbc2-4505-915f-a8299fe755bf
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:00Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-7bfb6445fb-hjqql
    namespace: initcrash
    resourceVersion: "884"
    uid: 7bc7d308-e218-484e-b588-5e999d5dd218
  kind: Event
  lastTimestamp: "2026-12-25T15:35:00Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:35:00Z"
    name: app-7bfb6445fb-hjqql.18f4891b0feb7f71
    namespace: initcrash
    resourceVersion: "902"
    uid: 2206f03d-9841-44f6-a028-052ee339940b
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
  firstTimestamp: "2026-12-25T15:35:00Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-7bfb6445fb-hjqql
    namespace: initcrash
    resourceVersion: "884"
    uid: 7bc7d308-e218-484e-b588-5e999d5dd218
  kind: Event
  lastTimestamp: "2026-12-25T15:35:00Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:35:00Z"
    name: app-7bfb6445fb-hjqql.18f4891b1044d77c
    namespace: initcrash
    resourceVersion: "903"
    uid: 67cc8ad6-c9ae-4627-b25c-705f24e92d17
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
  firstTimestamp: "2026-12-25T15:35:00Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-7bfb6445fb-hjqql
    namespace: initcrash
    resourceVersion: "884"
    uid: 7bc7d308-e218-484e-b588-5e999d5dd218
  kind: Event
  lastTimestamp: "2026-12-25T15:35:00Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:00Z"
    name: app-7bfb6445fb-hjqql.18f4891b1406428c
    namespace: initcrash
    resourceVersion: "904"
    uid: b5c839c3-0f15-4817-b20c-1321f4bf574f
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
  firstTimestamp: "2026-12-25T15:35:00Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-7bfb6445fb
    namespace: initcrash
    resourceVersion: "881"
    uid: 2b16536e-69a5-4ce7-8e35-4f63f41a9344
  kind: Event
  lastTimestamp: "2026-12-25T15:35:00Z"
  message: 'Created pod: app-7bfb6445fb-hjqql'
  metadata:
    creationTimestamp: "2026-12-25T15:35:00Z"
    name: app-7bfb6445fb.18f4891af651d453
    namespace: initcrash
    resourceVersion: "888"
    uid: 04f01782-0095-44cb-a821-f5c8e4d0a494
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:00Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: initcrash
    resourceVersion: "880"
    uid: 1cb42222-cb0a-47c0-826c-4a9691e1bd51
  kind: Event
  lastTimestamp: "2026-12-25T15:35:00Z"
  message: Scaled up replica set app-7bfb6445fb from 0 to 1
  metadata:
    creationTimestamp: "2026-12-25T15:35:00Z"
    name: app.18f4891af4ae73a2
    namespace: initcrash
    resourceVersion: "882"
    uid: f5ea758c-f05b-4a60-bd83-8dca95bf779c
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:04Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: initcrash
    resourceVersion: "1009"
    uid: 1cb42222-cb0a-47c0-826c-4a9691e1bd51
  kind: Event
  lastTimestamp: "2026-12-25T15:35:04Z"
  message: Scaled up replica set app-555b586cc5 from 0 to 1
  metadata:
    creationTimestamp: "2026-12-25T15:35:04Z"
    name: app.18f4891c10581a6a
    namespace: initcrash
    resourceVersion: "1014"
    uid: 15b53fc1-1d3f-4518-b9a3-088ca063cbb0
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
