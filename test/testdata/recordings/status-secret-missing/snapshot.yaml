apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"app","namespace":"config"},"spec":{"replicas":1,"selector":{"matchLabels":{"app":"app"}},"template":{"metadata":{"labels":{"app":"app"}},"spec":{"containers":[{"args":[],"envFrom":[{"secretRef":{"name":"db"}}],"image":"localhost/app:2","imagePullPolicy":"Never","name":"app","readinessProbe":{"httpGet":{"path":"/ready","port":8080},"periodSeconds":3}}]}}}}
    creationTimestamp: "2026-12-25T15:34:50Z"
    generation: 2
    name: app
    namespace: config
    resourceVersion: "806"
    uid: 52023431-980d-4f0f-9015-3e4f78202cda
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
        - envFrom:
          - secretRef:
              name: db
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
    - lastTransitionTime: "2026-12-25T15:34:51Z"
      lastUpdateTime: "2026-12-25T15:34:51Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-25T15:34:50Z"
      lastUpdateTime: "2026-12-25T15:34:54Z"
      message: ReplicaSet "app-59f5768c74" is progressing.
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
    creationTimestamp: "2026-12-25T15:34:54Z"
    generation: 1
    labels:
      app: app
      pod-template-hash: 59f5768c74
    name: app-59f5768c74
    namespace: config
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: app
      uid: 52023431-980d-4f0f-9015-3e4f78202cda
    resourceVersion: "804"
    uid: 54d9196b-a1a6-4083-8348-5d37d19c0c71
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: app
        pod-template-hash: 59f5768c74
    template:
      metadata:
        labels:
          app: app
          pod-template-hash: 59f5768c74
      spec:
        containers:
        - envFrom:
          - secretRef:
              name: db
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
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T15:34:50Z"
    generation: 1
    labels:
      app: app
      pod-template-hash: 7bfb6445fb
    name: app-7bfb6445fb
    namespace: config
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: app
      uid: 52023431-980d-4f0f-9015-3e4f78202cda
    resourceVersion: "782"
    uid: c25f6e8e-a0e4-4ba9-b534-cb0b3d0443ae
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
    creationTimestamp: "2026-12-25T15:34:54Z"
    generateName: app-59f5768c74-
    generation: 1
    labels:
      app: app
      pod-template-hash: 59f5768c74
    name: app-59f5768c74-rdv2h
    namespace: config
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-59f5768c74
      uid: 54d9196b-a1a6-4083-8348-5d37d19c0c71
    resourceVersion: "829"
    uid: 695bb0e4-d0df-4d1b-a88c-28df3ceddaaa
  spec:
    containers:
    - envFrom:
      - secretRef:
          name: db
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
        name: kube-api-access-xdn4d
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
    - name: kube-api-access-xdn4d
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
      lastTransitionTime: "2026-12-25T15:34:55Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:54Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:54Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:54Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:54Z"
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
          message: secret "db" not found
          reason: CreateContainerConfigError
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-xdn4d
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Pending
    podIP: 10.244.0.32
    podIPs:
    - ip: 10.244.0.32
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:54Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:50Z"
    generateName: app-7bfb6445fb-
    generation: 1
    labels:
      app: app
      pod-template-hash: 7bfb6445fb
    name: app-7bfb6445fb-lshcn
    namespace: config
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-7bfb6445fb
      uid: c25f6e8e-a0e4-4ba9-b534-cb0b3d0443ae
    resourceVersion: "781"
    uid: 47ec898e-f8c1-4abb-a7af-49c5074f5afe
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
        name: kube-api-access-jzjm6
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
    - name: kube-api-access-jzjm6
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
      lastTransitionTime: "2026-12-25T15:34:51Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:50Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:51Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:51Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:50Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://f955fefd82475953018ede002cac2eced82865f5d6a74b93c55f795ce4d1a3f5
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
          startedAt: "2026-12-25T15:34:50Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-jzjm6
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.31
    podIPs:
    - ip: 10.244.0.31
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:50Z"
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:54.609741Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-59f5768c74-rdv2h
    namespace: config
    resourceVersion: "799"
    uid: 695bb0e4-d0df-4d1b-a88c-28df3ceddaaa
  kind: Event
  lastTimestamp: null
  message: Successfully assigned config/app-59f5768c74-rdv2h to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:54Z"
    name: app-59f5768c74-rdv2h.18f48919addbce57
    namespace: config
    resourceVersion: "805"
    uid: 47924050-5d25-4ad8-97cd-840a2ca375b8
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 3
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:55Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-59f5768c74-rdv2h
    namespace: config
    resourceVersion: "803"
    uid: 695bb0e4-d0df-4d1b-a88c-28df3ceddaaa
  kind: Event
  lastTimestamp: "2026-12-25T15:35:09Z"
  message: Container image "localhost/app:2" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:55Z"
    name: app-59f5768c74-rdv2h.18f48919cb3b2c34
    namespace: config
    resourceVersion: "1109"
    uid: 1d3e9be7-2fb6-4737-b4a6-6619c06ddff0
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
  firstTimestamp: "2026-12-25T15:34:55Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-59f5768c74-rdv2h
    namespace: config
    resourceVersion: "803"
    uid: 695bb0e4-d0df-4d1b-a88c-28df3ceddaaa
  kind: Event
  lastTimestamp: "2026-12-25T15:35:09Z"
  message: 'Error: secret "db" not found'
  metadata:
    creationTimestamp: "2026-12-25T15:34:55Z"
    name: app-59f5768c74-rdv2h.18f48919cb3e0caa
    namespace: config
    resourceVersion: "1110"
    uid: 61c2eb03-679d-433b-a130-19ac3ab5e0a2
  reason: Failed
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:54Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-59f5768c74
    namespace: config
    resourceVersion: "796"
    uid: 54d9196b-a1a6-4083-8348-5d37d19c0c71
  kind: Event
  lastTimestamp: "2026-12-25T15:34:54Z"
  message: 'Created pod: app-59f5768c74-rdv2h'
  metadata:
    creationTimestamp: "2026-12-25T15:34:54Z"
    name: app-59f5768c74.18f48919ad4cd6b5
    namespace: config
    resourceVersion: "802"
    uid: 34ca39bb-048a-45b8-9268-548c5237259d
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:50.045230Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-7bfb6445fb-lshcn
    namespace: config
    resourceVersion: "760"
    uid: 47ec898e-f8c1-4abb-a7af-49c5074f5afe
  kind: Event
  lastTimestamp: null
  message: Successfully assigned config/app-7bfb6445fb-lshcn to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:50Z"
    name: app-7bfb6445fb-lshcn.18f489189dacbd0e
    namespace: config
    resourceVersion: "765"
    uid: ca942117-3827-4d21-a82a-b5fde7586222
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:50Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-7bfb6445fb-lshcn
    namespace: config
    resourceVersion: "761"
    uid: 47ec898e-f8c1-4abb-a7af-49c5074f5afe
  kind: Event
  lastTimestamp: "2026-12-25T15:34:50Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:50Z"
    name: app-7bfb6445fb-lshcn.18f48918b6ce54f2
    namespace: config
    resourceVersion: "775"
    uid: b28098d4-05ee-4463-81c0-70ae58506ba8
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
  firstTimestamp: "2026-12-25T15:34:50Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-7bfb6445fb-lshcn
    namespace: config
    resourceVersion: "761"
    uid: 47ec898e-f8c1-4abb-a7af-49c5074f5afe
  kind: Event
  lastTimestamp: "2026-12-25T15:34:50Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:50Z"
    name: app-7bfb6445fb-lshcn.18f48918b735c57a
    namespace: config
    resourceVersion: "776"
    uid: cd429577-daaf-4940-9784-2d37db8306bd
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
  firstTimestamp: "2026-12-25T15:34:50Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-7bfb6445fb-lshcn
    namespace: config
    resourceVersion: "761"
    uid: 47ec898e-f8c1-4abb-a7af-49c5074f5afe
  kind: Event
  lastTimestamp: "2026-12-25T15:34:50Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:50Z"
    name: app-7bfb6445fb-lshcn.18f48918bbfc1a82
    namespace: config
    resourceVersion: "777"
    uid: 78486940-9e9f-4aa1-97a9-377a63f72bda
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
  firstTimestamp: "2026-12-25T15:34:50Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-7bfb6445fb
    namespace: config
    resourceVersion: "757"
    uid: c25f6e8e-a0e4-4ba9-b534-cb0b3d0443ae
  kind: Event
  lastTimestamp: "2026-12-25T15:34:50Z"
  message: 'Created pod: app-7bfb6445fb-lshcn'
  metadata:
    creationTimestamp: "2026-12-25T15:34:50Z"
    name: app-7bfb6445fb.18f489189d5d5d92
    namespace: config
    resourceVersion: "764"
    uid: 6a4dd98b-696b-4904-b154-a9c9d5b31b89
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:50Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: config
    resourceVersion: "756"
    uid: 52023431-980d-4f0f-9015-3e4f78202cda
  kind: Event
  lastTimestamp: "2026-12-25T15:34:50Z"
  message: Scaled up replica set app-7bfb6445fb from 0 to 1
  metadata:
    creationTimestamp: "2026-12-25T15:34:50Z"
    name: app.18f489189c92247a
    namespace: config
    resourceVersion: "759"
    uid: 4b36c165-f57e-46de-bd27-86b1fc8fc48a
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:54Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: config
    resourceVersion: "795"
    uid: 52023431-980d-4f0f-9015-3e4f78202cda
  kind: Event
  lastTimestamp: "2026-12-25T15:34:54Z"
  message: Scaled up replica set app-59f5768c74 from 0 to 1
  metadata:
    creationTimestamp: "2026-12-25T15:34:54Z"
    name: app.18f48919acb4ca85
    namespace: config
    resourceVersion: "798"
    uid: 73d5b2f3-a84b-46a5-9609-12f388df25c4
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
