apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"app","namespace":"badcmd"},"spec":{"replicas":1,"selector":{"matchLabels":{"app":"app"}},"template":{"metadata":{"labels":{"app":"app"}},"spec":{"containers":[{"args":[],"command":["/nope"],"image":"localhost/app:2","imagePullPolicy":"Never","name":"app","readinessProbe":{"httpGet":{"path":"/ready","port":8080},"periodSeconds":3}}]}}}}
    creationTimestamp: "2026-12-25T15:35:15Z"
    generation: 2
    name: app
    namespace: badcmd
    resourceVersion: "1253"
    uid: 48d8a41a-04f6-472d-bde8-9d22f6567920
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
        - command:
          - /nope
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
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: "2026-12-25T15:35:16Z"
      lastUpdateTime: "2026-12-25T15:35:16Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-25T15:35:15Z"
      lastUpdateTime: "2026-12-25T15:35:19Z"
      message: ReplicaSet "app-c68c4f98f" is progressing.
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
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T15:35:15Z"
    generation: 1
    labels:
      app: app
      pod-template-hash: 7bfb6445fb
    name: app-7bfb6445fb
    namespace: badcmd
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: app
      uid: 48d8a41a-04f6-472d-bde8-9d22f6567920
    resourceVersion: "1193"
    uid: 1b4c8547-b8ac-4acd-9dbc-a08cc83de867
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
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-25T15:35:19Z"
    generation: 1
    labels:
      app: app
      pod-template-hash: c68c4f98f
    name: app-c68c4f98f
    namespace: badcmd
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: app
      uid: 48d8a41a-04f6-472d-bde8-9d22f6567920
    resourceVersion: "1251"
    uid: ef4ddcb1-df63-4c71-a02a-44c62ce78e95
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: app
        pod-template-hash: c68c4f98f
    template:
      metadata:
        labels:
          app: app
          pod-template-hash: c68c4f98f
      spec:
        containers:
        - command:
          - /nope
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
        terminationGracePeriodSeconds: 30
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:35:15Z"
    generateName: app-7bfb6445fb-
    generation: 1
    labels:
      app: app
      pod-template-hash: 7bfb6445fb
    name: app-7bfb6445fb-dwkp8
    namespace: badcmd
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-7bfb6445fb
      uid: 1b4c8547-b8ac-4acd-9dbc-a08cc83de867
    resourceVersion: "1191"
    uid: cbc636f8-6931-4fea-a351-db1c1664b220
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
        name: kube-api-access-8cp5c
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
    - name: kube-api-access-8cp5c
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
      lastTransitionTime: "2026-12-25T15:35:16Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:15Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:16Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:16Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:15Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://8ba1c22b66d20d2882ab888a524977787596e6e532ba3bc254a8297b4cacb8c0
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
          startedAt: "2026-12-25T15:35:15Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-8cp5c
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.44
    podIPs:
    - ip: 10.244.0.44
    qosClass: BestEffort
    startTime: "2026-12-25T15:35:15Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:35:19Z"
    generateName: app-c68c4f98f-
    generation: 1
    labels:
      app: app
      pod-template-hash: c68c4f98f
    name: app-c68c4f98f-mgjx2
    namespace: badcmd
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-c68c4f98f
      uid: ef4ddcb1-df63-4c71-a02a-44c62ce78e95
    resourceVersion: "1809"
    uid: 3c6cd034-8b7f-4c9c-bb7b-6874d227c66b
  spec:
    containers:
    - command:
      - /nope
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
        name: kube-api-access-w7pm5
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
    - name: kube-api-access-w7pm5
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
      lastTransitionTime: "2026-12-25T15:35:20Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:19Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:19Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:19Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:19Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://0470498adec3ed74e934d476563b92c9efb869e2b78b24f43c651f4a54770417
      image: localhost/app:1
      imageID: sha256:e9444a573d4c2112c35b84cded01ad5c6dbdff975c641fc4d2136ac29847cff9
      lastState:
        terminated:
          containerID: containerd://0470498adec3ed74e934d476563b92c9efb869e2b78b24f43c651f4a54770417
          exitCode: 128
          finishedAt: "2026-12-25T15:38:19Z"
          message: 'failed to create containerd task: failed to create shim task:
            OCI runtime create failed: runc create failed: unable to start container
            process: exec: "/nope": stat /nope: no such file or directory: unknown'
          reason: StartError
          startedAt: "1970-01-01T00:00:00Z"
      name: app
      ready: false
      resources: {}
      restartCount: 5
      started: false
      state:
        waiting:
          message: back-off 2m40s restarting failed container=app pod=app-c68c4f98f-mgjx2_badcmd(3c6cd034-8b7f-4c9c-bb7b-6874d227c66b)
          reason: CrashLoopBackOff
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-w7pm5
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.47
    podIPs:
    - ip: 10.244.0.47
    qosClass: BestEffort
    startTime: "2026-12-25T15:35:19Z"
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:35:15.074899Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-7bfb6445fb-dwkp8
    namespace: badcmd
    resourceVersion: "1166"
    uid: cbc636f8-6931-4fea-a351-db1c1664b220
  kind: Event
  lastTimestamp: null
  message: Successfully assigned badcmd/app-7bfb6445fb-dwkp8 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:35:15Z"
    name: app-7bfb6445fb-dwkp8.18f4891e718f45df
    namespace: badcmd
    resourceVersion: "1170"
    uid: 8b5a7e6f-e80e-4452-bdd5-136c3a5c4458
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:15Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-7bfb6445fb-dwkp8
    namespace: badcmd
    resourceVersion: "1167"
    uid: cbc636f8-6931-4fea-a351-db1c1664b220
  kind: Event
  lastTimestamp: "2026-12-25T15:35:15Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:35:15Z"
    name: app-7bfb6445fb-dwkp8.18f4891e8caf1cf6
    namespace: badcmd
    resourceVersion: "1176"
    uid: 54d8aafe-55e2-48dd-ac51-01ca4af26cab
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
  firstTimestamp: "2026-12-25T15:35:15Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-7bfb6445fb-dwkp8
    namespace: badcmd
    resourceVersion: "1167"
    uid: cbc636f8-6931-4fea-a351-db1c1664b220
  kind: Event
  lastTimestamp: "2026-12-25T15:35:15Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:35:15Z"
    name: app-7bfb6445fb-dwkp8.18f4891e8d30503f
    namespace: badcmd
    resourceVersion: "1177"
    uid: ba01e0ba-48d9-49fa-b5e4-b862cf0a6bc7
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
  firstTimestamp: "2026-12-25T15:35:15Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-7bfb6445fb-dwkp8
    namespace: badcmd
    resourceVersion: "1167"
    uid: cbc636f8-6931-4fea-a351-db1c1664b220
  kind: Event
  lastTimestamp: "2026-12-25T15:35:15Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:15Z"
    name: app-7bfb6445fb-dwkp8.18f4891e9246b506
    namespace: badcmd
    resourceVersion: "1178"
    uid: 5aa360e4-bb54-4307-97cb-1b506a96c854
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
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-7bfb6445fb
    namespace: badcmd
    resourceVersion: "1163"
    uid: 1b4c8547-b8ac-4acd-9dbc-a08cc83de867
  kind: Event
  lastTimestamp: "2026-12-25T15:35:15Z"
  message: 'Created pod: app-7bfb6445fb-dwkp8'
  metadata:
    creationTimestamp: "2026-12-25T15:35:15Z"
    name: app-7bfb6445fb.18f4891e7119381a
    namespace: badcmd
    resourceVersion: "1168"
    uid: ff3ec145-e77c-42dc-ab95-3d9e89746fb8
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:35:19.940339Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-c68c4f98f-mgjx2
    namespace: badcmd
    resourceVersion: "1244"
    uid: 3c6cd034-8b7f-4c9c-bb7b-6874d227c66b
  kind: Event
  lastTimestamp: null
  message: Successfully assigned badcmd/app-c68c4f98f-mgjx2 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:35:19Z"
    name: app-c68c4f98f-mgjx2.18f4891f938fedd2
    namespace: badcmd
    resourceVersion: "1249"
    uid: 12986689-baa9-4a34-a7d4-0861f4993da6
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-c68c4f98f-mgjx2
    namespace: badcmd
    resourceVersion: "1246"
    uid: 3c6cd034-8b7f-4c9c-bb7b-6874d227c66b
  kind: Event
  lastTimestamp: "2026-12-25T15:38:18Z"
  message: Container image "localhost/app:2" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:35:20Z"
    name: app-c68c4f98f-mgjx2.18f4891fae12bece
    namespace: badcmd
    resourceVersion: "1802"
    uid: c294136b-afa7-41bc-b6a9-903eabbef153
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
  firstTimestamp: "2026-12-25T15:35:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-c68c4f98f-mgjx2
    namespace: badcmd
    resourceVersion: "1246"
    uid: 3c6cd034-8b7f-4c9c-bb7b-6874d227c66b
  kind: Event
  lastTimestamp: "2026-12-25T15:38:18Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:35:20Z"
    name: app-c68c4f98f-mgjx2.18f4891fae8b8076
    namespace: badcmd
    resourceVersion: "1803"
    uid: 1d739479-6260-47b0-9198-d870beb102d7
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
  firstTimestamp: "2026-12-25T15:35:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-c68c4f98f-mgjx2
    namespace: badcmd
    resourceVersion: "1246"
    uid: 3c6cd034-8b7f-4c9c-bb7b-6874d227c66b
  kind: Event
  lastTimestamp: "2026-12-25T15:38:19Z"
  message: 'Error: failed to create containerd task: failed to create shim task: OCI
    runtime create failed: runc create failed: unable to start container process:
    exec: "/nope": stat /nope: no such file or directory: unknown'
  metadata:
    creationTimestamp: "2026-12-25T15:35:20Z"
    name: app-c68c4f98f-mgjx2.18f4891fb96368c3
    namespace: badcmd
    resourceVersion: "1804"
    uid: 9494a762-2cf6-4509-bba6-cab04e601b23
  reason: Failed
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- apiVersion: v1
  count: 19
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:21Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-c68c4f98f-mgjx2
    namespace: badcmd
    resourceVersion: "1246"
    uid: 3c6cd034-8b7f-4c9c-bb7b-6874d227c66b
  kind: Event
  lastTimestamp: "2026-12-25T15:38:20Z"
  message: Back-off restarting failed container app in pod app-c68c4f98f-mgjx2_badcmd(3c6cd034-8b7f-4c9c-bb7b-6874d227c66b)
  metadata:
    creationTimestamp: "2026-12-25T15:35:21Z"
    name: app-c68c4f98f-mgjx2.18f4891ffdd2cf22
    namespace: badcmd
    resourceVersion: "1808"
    uid: de35ea31-78a4-4d35-b464-60308a13bda1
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
  firstTimestamp: "2026-12-25T15:35:19Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-c68c4f98f
    namespace: badcmd
    resourceVersion: "1242"
    uid: ef4ddcb1-df63-4c71-a02a-44c62ce78e95
  kind: Event
  lastTimestamp: "2026-12-25T15:35:19Z"
  message: 'Created pod: app-c68c4f98f-mgjx2'
  metadata:
    creationTimestamp: "2026-12-25T15:35:19Z"
    name: app-c68c4f98f.18f4891f92dca39d
    namespace: badcmd
    resourceVersion: "1247"
    uid: c7eea9a2-1d12-480b-9354-8e9be7184b34
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:15Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: badcmd
    resourceVersion: "1162"
    uid: 48d8a41a-04f6-472d-bde8-9d22f6567920
  kind: Event
  lastTimestamp: "2026-12-25T15:35:15Z"
  message: Scaled up replica set app-7bfb6445fb from 0 to 1
  metadata:
    creationTimestamp: "2026-12-25T15:35:15Z"
    name: app.18f4891e704718b0
    namespace: badcmd
    resourceVersion: "1165"
    uid: 43a285bb-8290-4add-80f6-2a4bd374fa96
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:19Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: badcmd
    resourceVersion: "1241"
    uid: 48d8a41a-04f6-472d-bde8-9d22f6567920
  kind: Event
  lastTimestamp: "2026-12-25T15:35:19Z"
  message: Scaled up replica set app-c68c4f98f from 0 to 1
  metadata:
    creationTimestamp: "2026-12-25T15:35:19Z"
    name: app.18f4891f91dccefe
    namespace: badcmd
    resourceVersion: "1245"
    uid: 289049e2-63ff-493c-a662-1f6ed037a436
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
