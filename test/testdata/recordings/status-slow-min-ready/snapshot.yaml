apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"app","namespace":"minready"},"spec":{"minReadySeconds":15,"replicas":3,"selector":{"matchLabels":{"app":"app"}},"template":{"metadata":{"labels":{"app":"app"}},"spec":{"containers":[{"args":["-startup=8s"],"image":"localhost/app:2","imagePullPolicy":"Never","name":"app","readinessProbe":{"httpGet":{"path":"/ready","port":8080},"periodSeconds":3}}]}}}}
    creationTimestamp: "2026-12-25T15:34:19Z"
    generation: 2
    name: app
    namespace: minready
    resourceVersion: "1363"
    uid: 101ed11e-329d-4b62-b326-44a75d02a07b
  spec:
    minReadySeconds: 15
    progressDeadlineSeconds: 600
    replicas: 3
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
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 3
    conditions:
    - lastTransitionTime: "2026-12-25T15:34:46Z"
      lastUpdateTime: "2026-12-25T15:34:46Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-25T15:34:19Z"
      lastUpdateTime: "2026-12-25T15:35:29Z"
      message: ReplicaSet "app-5ddfb5495b" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 3
    replicas: 4
    unavailableReplicas: 1
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "3"
      deployment.kubernetes.io/max-replicas: "4"
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-25T15:35:03Z"
    generation: 2
    labels:
      app: app
      pod-template-hash: 5ddfb5495b
    name: app-5ddfb5495b
    namespace: minready
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: app
      uid: 101ed11e-329d-4b62-b326-44a75d02a07b
    resourceVersion: "1361"
    uid: e6dd0bd3-982b-4ccb-9203-141b28e27dd5
  spec:
    minReadySeconds: 15
    replicas: 2
    selector:
      matchLabels:
        app: app
        pod-template-hash: 5ddfb5495b
    template:
      metadata:
        labels:
          app: app
          pod-template-hash: 5ddfb5495b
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
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    fullyLabeledReplicas: 2
    observedGeneration: 2
    readyReplicas: 1
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "3"
      deployment.kubernetes.io/max-replicas: "4"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T15:34:19Z"
    generation: 2
    labels:
      app: app
      pod-template-hash: 74b99cf9
    name: app-74b99cf9
    namespace: minready
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: app
      uid: 101ed11e-329d-4b62-b326-44a75d02a07b
    resourceVersion: "1353"
    uid: f7585b5c-c3b1-44f0-a846-6becc44e2a07
  spec:
    minReadySeconds: 15
    replicas: 2
    selector:
      matchLabels:
        app: app
        pod-template-hash: 74b99cf9
    template:
      metadata:
        labels:
          app: app
          pod-template-hash: 74b99cf9
      spec:
        containers:
        - args:
          - -startup=8s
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
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 2
    readyReplicas: 2
    replicas: 2
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:35:03Z"
    generateName: app-5ddfb5495b-
    generation: 1
    labels:
      app: app
      pod-template-hash: 5ddfb5495b
    name: app-5ddfb5495b-84l5f
    namespace: minready
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-5ddfb5495b
      uid: e6dd0bd3-982b-4ccb-9203-141b28e27dd5
    resourceVersion: "1158"
    uid: f722db24-5b3d-4957-8bb2-707752da138d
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
        name: kube-api-access-85vks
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
    - name: kube-api-access-85vks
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
      lastTransitionTime: "2026-12-25T15:35:04Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:03Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:14Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:14Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:03Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://40496424170870783eaf0452d5c9c4253545c3285547ea7f93e2b4e3a52b4ec7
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
          startedAt: "2026-12-25T15:35:03Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-85vks
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.38
    podIPs:
    - ip: 10.244.0.38
    qosClass: BestEffort
    startTime: "2026-12-25T15:35:03Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:35:29Z"
    generateName: app-5ddfb5495b-
    generation: 1
    labels:
      app: app
      pod-template-hash: 5ddfb5495b
    name: app-5ddfb5495b-nm979
    namespace: minready
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-5ddfb5495b
      uid: e6dd0bd3-982b-4ccb-9203-141b28e27dd5
    resourceVersion: "1369"
    uid: f3dcfc6c-f4b2-4eb5-888a-aa87fe6a645e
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
        name: kube-api-access-hc47q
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
    - name: kube-api-access-hc47q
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
      lastTransitionTime: "2026-12-25T15:35:29Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:29Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:29Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:29Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:35:29Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://f57cd20776f3ae29dee075f3a9e63eb13d78e38d31e252526650866b911e3029
      image: localhost/app:1
      imageID: sha256:e9444a573d4c2112c35b84cded01ad5c6dbdff975c641fc4d2136ac29847cff9
      lastState: {}
      name: app
      ready: false
      resources: {}
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-25T15:35:29Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-hc47q
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.49
    podIPs:
    - ip: 10.244.0.49
    qosClass: BestEffort
    startTime: "2026-12-25T15:35:29Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:19Z"
    generateName: app-74b99cf9-
    generation: 1
    labels:
      app: app
      pod-template-hash: 74b99cf9
    name: app-74b99cf9-92p77
    namespace: minready
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-74b99cf9
      uid: f7585b5c-c3b1-44f0-a846-6becc44e2a07
    resourceVersion: "409"
    uid: 045abb0a-4d25-4b48-bb45-dd913c99c928
  spec:
    containers:
    - args:
      - -startup=8s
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
        name: kube-api-access-74btn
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
    - name: kube-api-access-74btn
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
      lastTransitionTime: "2026-12-25T15:34:21Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:20Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:31Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:31Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:20Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://5b50405fce87ac7c007e7c42dbc1cb372f3c9b91257667a00f8b6d358120b3c6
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
          startedAt: "2026-12-25T15:34:20Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-74btn
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.12
    podIPs:
    - ip: 10.244.0.12
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:20Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:19Z"
    generateName: app-74b99cf9-
    generation: 1
    labels:
      app: app
      pod-template-hash: 74b99cf9
    name: app-74b99cf9-jx6n6
    namespace: minready
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-74b99cf9
      uid: f7585b5c-c3b1-44f0-a846-6becc44e2a07
    resourceVersion: "415"
    uid: 4a61dbed-4b70-4471-adea-5c456ce8fc38
  spec:
    containers:
    - args:
      - -startup=8s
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
        name: kube-api-access-g99dl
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
    - name: kube-api-access-g99dl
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
      lastTransitionTime: "2026-12-25T15:34:21Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:20Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:31Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:31Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:19Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://035ab6b22e4ec3235b5cd0c43096bf3566a949438f0e56f337f40fbdee881be3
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
          startedAt: "2026-12-25T15:34:20Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-g99dl
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.11
    podIPs:
    - ip: 10.244.0.11
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:20Z"
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:35:03.242232Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-5ddfb5495b-84l5f
    namespace: minready
    resourceVersion: "955"
    uid: f722db24-5b3d-4957-8bb2-707752da138d
  kind: Event
  lastTimestamp: null
  message: Successfully assigned minready/app-5ddfb5495b-84l5f to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:35:03Z"
    name: app-5ddfb5495b-84l5f.18f4891bb04718ac
    namespace: minready
    resourceVersion: "959"
    uid: 6d38ead0-e8d6-4f19-9232-ed36fb2fa7e7
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:03Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-5ddfb5495b-84l5f
    namespace: minready
    resourceVersion: "956"
    uid: f722db24-5b3d-4957-8bb2-707752da138d
  kind: Event
  lastTimestamp: "2026-12-25T15:35:03Z"
  message: Container image "localhost/app:2" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:35:03Z"
    name: app-5ddfb5495b-84l5f.18f4891bc91da482
    namespace: minready
    resourceVersion: "969"
    uid: 5958c236-06b0-4c23-8cd1-54607ba32b48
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
  firstTimestamp: "2026-12-25T15:35:03Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-5ddfb5495b-84l5f
    namespace: minready
    resourceVersion: "956"
    uid: f722db24-5b3d-4957-8bb2-707752da138d
  kind: Event
  lastTimestamp: "2026-12-25T15:35:03Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:35:03Z"
    name: app-5ddfb5495b-84l5f.18f4891bc993cde9
    namespace: minready
    resourceVersion: "970"
    uid: 61ac694c-49b2-4406-be10-c4caa7efa1eb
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
  firstTimestamp: "2026-12-25T15:35:03Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-5ddfb5495b-84l5f
    namespace: minready
    resourceVersion: "956"
    uid: f722db24-5b3d-4957-8bb2-707752da138d
  kind: Event
  lastTimestamp: "2026-12-25T15:35:03Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:03Z"
    name: app-5ddfb5495b-84l5f.18f4891bce83f9d9
    namespace: minready
    resourceVersion: "971"
    uid: 566d048f-9910-43d7-ae6a-8b05aca5a428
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
  firstTimestamp: "2026-12-25T15:35:04Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-5ddfb5495b-84l5f
    namespace: minready
    resourceVersion: "956"
    uid: f722db24-5b3d-4957-8bb2-707752da138d
  kind: Event
  lastTimestamp: "2026-12-25T15:35:11Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:35:04Z"
    name: app-5ddfb5495b-84l5f.18f4891bfc1bee59
    namespace: minready
    resourceVersion: "1132"
    uid: 267efeec-6de8-4fae-b8e9-0abcc282f83d
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:35:29.096897Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-5ddfb5495b-nm979
    namespace: minready
    resourceVersion: "1354"
    uid: f3dcfc6c-f4b2-4eb5-888a-aa87fe6a645e
  kind: Event
  lastTimestamp: null
  message: Successfully assigned minready/app-5ddfb5495b-nm979 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:35:29Z"
    name: app-5ddfb5495b-nm979.18f48921b555f19f
    namespace: minready
    resourceVersion: "1360"
    uid: a891fc56-5a6a-421a-a263-4a0f0b38d9a8
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:29Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-5ddfb5495b-nm979
    namespace: minready
    resourceVersion: "1359"
    uid: f3dcfc6c-f4b2-4eb5-888a-aa87fe6a645e
  kind: Event
  lastTimestamp: "2026-12-25T15:35:29Z"
  message: Container image "localhost/app:2" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:35:29Z"
    name: app-5ddfb5495b-nm979.18f48921d5338cdf
    namespace: minready
    resourceVersion: "1365"
    uid: 8d165845-4bb9-4def-a1c6-4316247d517c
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
  firstTimestamp: "2026-12-25T15:35:29Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-5ddfb5495b-nm979
    namespace: minready
    resourceVersion: "1359"
    uid: f3dcfc6c-f4b2-4eb5-888a-aa87fe6a645e
  kind: Event
  lastTimestamp: "2026-12-25T15:35:29Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:35:29Z"
    name: app-5ddfb5495b-nm979.18f48921d634a485
    namespace: minready
    resourceVersion: "1366"
    uid: 4e234d49-0024-428e-91e1-d86736a6d62e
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
  firstTimestamp: "2026-12-25T15:35:29Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-5ddfb5495b-nm979
    namespace: minready
    resourceVersion: "1359"
    uid: f3dcfc6c-f4b2-4eb5-888a-aa87fe6a645e
  kind: Event
  lastTimestamp: "2026-12-25T15:35:29Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:29Z"
    name: app-5ddfb5495b-nm979.18f48921dc4ae3ac
    namespace: minready
    resourceVersion: "1368"
    uid: 41aea42c-6e9e-45ee-821f-8b8a78662b16
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 2
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:29Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-5ddfb5495b-nm979
    namespace: minready
    resourceVersion: "1359"
    uid: f3dcfc6c-f4b2-4eb5-888a-aa87fe6a645e
  kind: Event
  lastTimestamp: "2026-12-25T15:35:30Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:35:29Z"
    name: app-5ddfb5495b-nm979.18f48921dd99506b
    namespace: minready
    resourceVersion: "1377"
    uid: 63cd5bd9-2959-4282-8799-69714bba28d7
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
  firstTimestamp: "2026-12-25T15:35:03Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-5ddfb5495b
    namespace: minready
    resourceVersion: "952"
    uid: e6dd0bd3-982b-4ccb-9203-141b28e27dd5
  kind: Event
  lastTimestamp: "2026-12-25T15:35:03Z"
  message: 'Created pod: app-5ddfb5495b-84l5f'
  metadata:
    creationTimestamp: "2026-12-25T15:35:03Z"
    name: app-5ddfb5495b.18f4891baf66a64d
    namespace: minready
    resourceVersion: "958"
    uid: 7421c447-eff7-4d61-9699-86a472fc9233
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:29Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-5ddfb5495b
    namespace: minready
    resourceVersion: "1352"
    uid: e6dd0bd3-982b-4ccb-9203-141b28e27dd5
  kind: Event
  lastTimestamp: "2026-12-25T15:35:29Z"
  message: 'Created pod: app-5ddfb5495b-nm979'
  metadata:
    creationTimestamp: "2026-12-25T15:35:29Z"
    name: app-5ddfb5495b.18f48921b462b84e
    namespace: minready
    resourceVersion: "1358"
    uid: 4a5c11a8-9e24-4e7a-b9d6-25f0d5c48f60
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:20.015500Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-74b99cf9-92p77
    namespace: minready
    resourceVersion: "248"
    uid: 045abb0a-4d25-4b48-bb45-dd913c99c928
  kind: Event
  lastTimestamp: null
  message: Successfully assigned minready/app-74b99cf9-92p77 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9-92p77.18f489119fc37169
    namespace: minready
    resourceVersion: "258"
    uid: 25677922-75fb-4665-a12a-32c6729a6079
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-92p77
    namespace: minready
    resourceVersion: "252"
    uid: 045abb0a-4d25-4b48-bb45-dd913c99c928
  kind: Event
  lastTimestamp: "2026-12-25T15:34:20Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9-92p77.18f48911bbc862fd
    namespace: minready
    resourceVersion: "270"
    uid: 416ad11e-3365-42a9-b70d-5242bfaab973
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
  firstTimestamp: "2026-12-25T15:34:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-92p77
    namespace: minready
    resourceVersion: "252"
    uid: 045abb0a-4d25-4b48-bb45-dd913c99c928
  kind: Event
  lastTimestamp: "2026-12-25T15:34:20Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9-92p77.18f48911bc5c9c77
    namespace: minready
    resourceVersion: "271"
    uid: e6c0e88d-f073-4205-a9bc-1d60f0ad4311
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
  firstTimestamp: "2026-12-25T15:34:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-92p77
    namespace: minready
    resourceVersion: "252"
    uid: 045abb0a-4d25-4b48-bb45-dd913c99c928
  kind: Event
  lastTimestamp: "2026-12-25T15:34:20Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9-92p77.18f48911c2151c7f
    namespace: minready
    resourceVersion: "274"
    uid: cfa773c1-d8f7-45fc-9e69-48e9d8a45fef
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
  firstTimestamp: "2026-12-25T15:34:21Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-92p77
    namespace: minready
    resourceVersion: "252"
    uid: 045abb0a-4d25-4b48-bb45-dd913c99c928
  kind: Event
  lastTimestamp: "2026-12-25T15:34:28Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:21Z"
    name: app-74b99cf9-92p77.18f48911e1fe9cfe
    namespace: minready
    resourceVersion: "342"
    uid: b6796779-f1a6-4f4f-9b97-886d8c65954b
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:20.007431Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-74b99cf9-jx6n6
    namespace: minready
    resourceVersion: "247"
    uid: 4a61dbed-4b70-4471-adea-5c456ce8fc38
  kind: Event
  lastTimestamp: null
  message: Successfully assigned minready/app-74b99cf9-jx6n6 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9-jx6n6.18f489119f485bfe
    namespace: minready
    resourceVersion: "256"
    uid: 82a83559-dac6-4a9b-bcac-f652ae0683d0
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-jx6n6
    namespace: minready
    resourceVersion: "251"
    uid: 4a61dbed-4b70-4471-adea-5c456ce8fc38
  kind: Event
  lastTimestamp: "2026-12-25T15:34:20Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9-jx6n6.18f48911b9c2c4db
    namespace: minready
    resourceVersion: "268"
    uid: d746c6ce-1db6-4c90-a699-57b74827ad1c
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
  firstTimestamp: "2026-12-25T15:34:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-jx6n6
    namespace: minready
    resourceVersion: "251"
    uid: 4a61dbed-4b70-4471-adea-5c456ce8fc38
  kind: Event
  lastTimestamp: "2026-12-25T15:34:20Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9-jx6n6.18f48911ba33373c
    namespace: minready
    resourceVersion: "269"
    uid: 51c314d6-9197-435a-85af-7c53873982b7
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
  firstTimestamp: "2026-12-25T15:34:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-jx6n6
    namespace: minready
    resourceVersion: "251"
    uid: 4a61dbed-4b70-4471-adea-5c456ce8fc38
  kind: Event
  lastTimestamp: "2026-12-25T15:34:20Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9-jx6n6.18f48911c0d2d23e
    namespace: minready
    resourceVersion: "273"
    uid: 63f0ee17-0d68-484c-8b39-9fec275f3e45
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
  firstTimestamp: "2026-12-25T15:34:21Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-jx6n6
    namespace: minready
    resourceVersion: "251"
    uid: 4a61dbed-4b70-4471-adea-5c456ce8fc38
  kind: Event
  lastTimestamp: "2026-12-25T15:34:28Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:21Z"
    name: app-74b99cf9-jx6n6.18f48911e24cd210
    namespace: minready
    resourceVersion: "340"
    uid: 334dcc0f-fea1-4f04-bf44-3c11ea4ce85e
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:19.981035Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-74b99cf9-s8wbj
    namespace: minready
    resourceVersion: "244"
    uid: dec1707b-6427-4a20-ab54-74fee17434ee
  kind: Event
  lastTimestamp: null
  message: Successfully assigned minready/app-74b99cf9-s8wbj to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:19Z"
    name: app-74b99cf9-s8wbj.18f489119db58b3f
    namespace: minready
    resourceVersion: "250"
    uid: 0e2f7386-01dc-42d0-8026-5646e2c8a5ea
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-s8wbj
    namespace: minready
    resourceVersion: "245"
    uid: dec1707b-6427-4a20-ab54-74fee17434ee
  kind: Event
  lastTimestamp: "2026-12-25T15:34:20Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9-s8wbj.18f48911b8977e00
    namespace: minready
    resourceVersion: "266"
    uid: 0ee66f9a-6162-4ded-8927-4ecea0113c8e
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
  firstTimestamp: "2026-12-25T15:34:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-s8wbj
    namespace: minready
    resourceVersion: "245"
    uid: dec1707b-6427-4a20-ab54-74fee17434ee
  kind: Event
  lastTimestamp: "2026-12-25T15:34:20Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9-s8wbj.18f48911b94134c7
    namespace: minready
    resourceVersion: "267"
    uid: 66b59755-6259-435f-b14c-2e08ef7e7958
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
  firstTimestamp: "2026-12-25T15:34:20Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-s8wbj
    namespace: minready
    resourceVersion: "245"
    uid: dec1707b-6427-4a20-ab54-74fee17434ee
  kind: Event
  lastTimestamp: "2026-12-25T15:34:20Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9-s8wbj.18f48911bf76750b
    namespace: minready
    resourceVersion: "272"
    uid: 304196b0-df8d-4033-9709-9a4a88106727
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
  firstTimestamp: "2026-12-25T15:34:21Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-s8wbj
    namespace: minready
    resourceVersion: "245"
    uid: dec1707b-6427-4a20-ab54-74fee17434ee
  kind: Event
  lastTimestamp: "2026-12-25T15:34:28Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:21Z"
    name: app-74b99cf9-s8wbj.18f48911e2d886a7
    namespace: minready
    resourceVersion: "341"
    uid: 233fd4dc-e405-41fd-97bd-af06621b736f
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
  firstTimestamp: "2026-12-25T15:35:29Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-74b99cf9-s8wbj
    namespace: minready
    resourceVersion: "245"
    uid: dec1707b-6427-4a20-ab54-74fee17434ee
  kind: Event
  lastTimestamp: "2026-12-25T15:35:29Z"
  message: Stopping container app
  metadata:
    creationTimestamp: "2026-12-25T15:35:29Z"
    name: app-74b99cf9-s8wbj.18f48921b138a020
    namespace: minready
    resourceVersion: "1348"
    uid: b4bf7f0f-7997-40b7-867c-e81e85b2576b
  reason: Killing
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:19Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-74b99cf9
    namespace: minready
    resourceVersion: "241"
    uid: f7585b5c-c3b1-44f0-a846-6becc44e2a07
  kind: Event
  lastTimestamp: "2026-12-25T15:34:19Z"
  message: 'Created pod: app-74b99cf9-s8wbj'
  metadata:
    creationTimestamp: "2026-12-25T15:34:19Z"
    name: app-74b99cf9.18f489119d12cc90
    namespace: minready
    resourceVersion: "246"
    uid: eb64a6a5-178d-45f0-a841-329637119bbb
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:19Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-74b99cf9
    namespace: minready
    resourceVersion: "241"
    uid: f7585b5c-c3b1-44f0-a846-6becc44e2a07
  kind: Event
  lastTimestamp: "2026-12-25T15:34:19Z"
  message: 'Created pod: app-74b99cf9-jx6n6'
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9.18f489119e668626
    namespace: minready
    resourceVersion: "254"
    uid: 2745d669-5691-4d90-bea9-2bb4c0129948
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:19Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-74b99cf9
    namespace: minready
    resourceVersion: "241"
    uid: f7585b5c-c3b1-44f0-a846-6becc44e2a07
  kind: Event
  lastTimestamp: "2026-12-25T15:34:19Z"
  message: 'Created pod: app-74b99cf9-92p77'
  metadata:
    creationTimestamp: "2026-12-25T15:34:20Z"
    name: app-74b99cf9.18f489119ec3fd7f
    namespace: minready
    resourceVersion: "257"
    uid: b8fe0368-92fb-4b23-85e4-3a5bea1fa8b1
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:29Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-74b99cf9
    namespace: minready
    resourceVersion: "1344"
    uid: f7585b5c-c3b1-44f0-a846-6becc44e2a07
  kind: Event
  lastTimestamp: "2026-12-25T15:35:29Z"
  message: 'Deleted pod: app-74b99cf9-s8wbj'
  metadata:
    creationTimestamp: "2026-12-25T15:35:29Z"
    name: app-74b99cf9.18f48921b11c9707
    namespace: minready
    resourceVersion: "1349"
    uid: bf59a4ec-d130-4f44-a336-62fa6099aadd
  reason: SuccessfulDelete
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:19Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: minready
    resourceVersion: "240"
    uid: 101ed11e-329d-4b62-b326-44a75d02a07b
  kind: Event
  lastTimestamp: "2026-12-25T15:34:19Z"
  message: Scaled up replica set app-74b99cf9 from 0 to 3
  metadata:
    creationTimestamp: "2026-12-25T15:34:19Z"
    name: app.18f489119c7b2865
    namespace: minready
    resourceVersion: "242"
    uid: eddfb1ad-854d-4873-9772-01defda05c25
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:03Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: minready
    resourceVersion: "951"
    uid: 101ed11e-329d-4b62-b326-44a75d02a07b
  kind: Event
  lastTimestamp: "2026-12-25T15:35:03Z"
  message: Scaled up replica set app-5ddfb5495b from 0 to 1
  metadata:
    creationTimestamp: "2026-12-25T15:35:03Z"
    name: app.18f4891baec35518
    namespace: minready
    resourceVersion: "953"
    uid: 2158a5f4-95b8-4886-9b80-6796cb9c4162
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:29Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: minready
    resourceVersion: "1160"
    uid: 101ed11e-329d-4b62-b326-44a75d02a07b
  kind: Event
  lastTimestamp: "2026-12-25T15:35:29Z"
  message: Scaled down replica set app-74b99cf9 from 3 to 2
  metadata:
    creationTimestamp: "2026-12-25T15:35:29Z"
    name: app.18f48921b117b055
    namespace: minready
    resourceVersion: "1347"
    uid: 5c9f3690-7be7-45e7-a0b9-10dadc01df7d
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:35:29Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: minready
    resourceVersion: "1346"
    uid: 101ed11e-329d-4b62-b326-44a75d02a07b
  kind: Event
  lastTimestamp: "2026-12-25T15:35:29Z"
  message: Scaled up replica set app-5ddfb5495b from 1 to 2
  metadata:
    creationTimestamp: "2026-12-25T15:35:29Z"
    name: app.18f48921b327d766
    namespace: minready
    resourceVersion: "1355"
    uid: 6774e479-896b-45d5-aaa8-d2c9f4dfdc2d
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
