apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "2"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"app","namespace":"surge"},"spec":{"replicas":6,"selector":{"matchLabels":{"app":"app"}},"template":{"metadata":{"labels":{"app":"app"}},"spec":{"containers":[{"args":["-startup=15s"],"image":"localhost/app:2","imagePullPolicy":"Never","name":"app","readinessProbe":{"httpGet":{"path":"/ready","port":8080},"periodSeconds":3}}]}}}}
    creationTimestamp: "2026-12-25T15:34:09Z"
    generation: 2
    name: app
    namespace: surge
    resourceVersion: "398"
    uid: 7364c203-9c52-4fce-b0b9-d60e8bb47293
  spec:
    progressDeadlineSeconds: 600
    replicas: 6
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
          - -startup=15s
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
    availableReplicas: 5
    conditions:
    - lastTransitionTime: "2026-12-25T15:34:27Z"
      lastUpdateTime: "2026-12-25T15:34:27Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-25T15:34:09Z"
      lastUpdateTime: "2026-12-25T15:34:30Z"
      message: ReplicaSet "app-6765d56fdb" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 2
    readyReplicas: 5
    replicas: 8
    unavailableReplicas: 3
    updatedReplicas: 3
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "6"
      deployment.kubernetes.io/max-replicas: "8"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T15:34:09Z"
    generation: 2
    labels:
      app: app
      pod-template-hash: 55896cfddc
    name: app-55896cfddc
    namespace: surge
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: app
      uid: 7364c203-9c52-4fce-b0b9-d60e8bb47293
    resourceVersion: "393"
    uid: 07d74130-672e-4810-910a-79a40d42082f
  spec:
    replicas: 5
    selector:
      matchLabels:
        app: app
        pod-template-hash: 55896cfddc
    template:
      metadata:
        labels:
          app: app
          pod-template-hash: 55896cfddc
      spec:
        containers:
        - args:
          - -startup=15s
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
    availableReplicas: 5
    fullyLabeledReplicas: 5
    observedGeneration: 2
    readyReplicas: 5
    replicas: 5
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "6"
      deployment.kubernetes.io/max-replicas: "8"
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-25T15:34:30Z"
    generation: 2
    labels:
      app: app
      pod-template-hash: 6765d56fdb
    name: app-6765d56fdb
    namespace: surge
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: app
      uid: 7364c203-9c52-4fce-b0b9-d60e8bb47293
    resourceVersion: "394"
    uid: 5d499c30-609d-4e3b-ba1b-dd527e434e78
  spec:
    replicas: 3
    selector:
      matchLabels:
        app: app
        pod-template-hash: 6765d56fdb
    template:
      metadata:
        labels:
          app: app
          pod-template-hash: 6765d56fdb
      spec:
        containers:
        - args:
          - -startup=15s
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
    fullyLabeledReplicas: 3
    observedGeneration: 2
    replicas: 3
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    generateName: app-55896cfddc-
    generation: 1
    labels:
      app: app
      pod-template-hash: 55896cfddc
    name: app-55896cfddc-bj6rm
    namespace: surge
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-55896cfddc
      uid: 07d74130-672e-4810-910a-79a40d42082f
    resourceVersion: "336"
    uid: 2199e05b-61d5-4274-936a-c511457539b4
  spec:
    containers:
    - args:
      - -startup=15s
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
        name: kube-api-access-fv8xn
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
    - name: kube-api-access-fv8xn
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
      lastTransitionTime: "2026-12-25T15:34:11Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:10Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:27Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:27Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:10Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://84be219c2b319b4be448c607331048603a10466255c2859b730bd8a02c8fbc3e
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
          startedAt: "2026-12-25T15:34:10Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fv8xn
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.3
    podIPs:
    - ip: 10.244.0.3
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:10Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    generateName: app-55896cfddc-
    generation: 1
    labels:
      app: app
      pod-template-hash: 55896cfddc
    name: app-55896cfddc-hlhtz
    namespace: surge
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-55896cfddc
      uid: 07d74130-672e-4810-910a-79a40d42082f
    resourceVersion: "321"
    uid: 7365b0b8-3dfb-4108-856d-7a6072bc2967
  spec:
    containers:
    - args:
      - -startup=15s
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
        name: kube-api-access-5g8z7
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
    - name: kube-api-access-5g8z7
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
      lastTransitionTime: "2026-12-25T15:34:11Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:10Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:27Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:27Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:10Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://edc5f396994e35fb5b1ae4f0cae49de45e6bb7c86bdbc7cedf560f81589a3aff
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
          startedAt: "2026-12-25T15:34:10Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-5g8z7
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.5
    podIPs:
    - ip: 10.244.0.5
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:10Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    generateName: app-55896cfddc-
    generation: 1
    labels:
      app: app
      pod-template-hash: 55896cfddc
    name: app-55896cfddc-hrcq2
    namespace: surge
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-55896cfddc
      uid: 07d74130-672e-4810-910a-79a40d42082f
    resourceVersion: "330"
    uid: 4ed7aff0-05b1-49cb-a872-390ca6bed1a7
  spec:
    containers:
    - args:
      - -startup=15s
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
        name: kube-api-access-4mbmw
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
    - name: kube-api-access-4mbmw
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
      lastTransitionTime: "2026-12-25T15:34:11Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:10Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:27Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:27Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:10Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://7b315269a7f395214a8c516d2f895414141c0e0ae3e6d1ae85380d76dab46377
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
          startedAt: "2026-12-25T15:34:10Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-4mbmw
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.7
    podIPs:
    - ip: 10.244.0.7
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:10Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    generateName: app-55896cfddc-
    generation: 1
    labels:
      app: app
      pod-template-hash: 55896cfddc
    name: app-55896cfddc-kvcct
    namespace: surge
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-55896cfddc
      uid: 07d74130-672e-4810-910a-79a40d42082f
    resourceVersion: "332"
    uid: d181df70-b74f-4f34-8c7c-b4e49d043519
  spec:
    containers:
    - args:
      - -startup=15s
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
        name: kube-api-access-q9wkz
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
    - name: kube-api-access-q9wkz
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
      lastTransitionTime: "2026-12-25T15:34:11Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:10Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:27Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:27Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:10Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://b5dd2d62a0af317b04d01198bb21de22eb8e2c47f9867ebc19bc9f8d22113c6f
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
          startedAt: "2026-12-25T15:34:10Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-q9wkz
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.6
    podIPs:
    - ip: 10.244.0.6
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:10Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    generateName: app-55896cfddc-
    generation: 1
    labels:
      app: app
      pod-template-hash: 55896cfddc
    name: app-55896cfddc-xldcz
    namespace: surge
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-55896cfddc
      uid: 07d74130-672e-4810-910a-79a40d42082f
    resourceVersion: "327"
    uid: bb8adebb-951e-4b9a-8c65-bb0cb03d8a9f
  spec:
    containers:
    - args:
      - -startup=15s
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
        name: kube-api-access-c8lkm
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
    - name: kube-api-access-c8lkm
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
      lastTransitionTime: "2026-12-25T15:34:11Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:10Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:27Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:27Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:10Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://b501b639d21ef300fe653d8be1e9e646498db1b735414d666c25e151c360111b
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
          startedAt: "2026-12-25T15:34:10Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-c8lkm
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.4
    podIPs:
    - ip: 10.244.0.4
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:10Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    generateName: app-6765d56fdb-
    generation: 1
    labels:
      app: app
      pod-template-hash: 6765d56fdb
    name: app-6765d56fdb-qxqpv
    namespace: surge
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-6765d56fdb
      uid: 5d499c30-609d-4e3b-ba1b-dd527e434e78
    resourceVersion: "427"
    uid: 27a10175-5817-4491-b87f-91eb2957c93a
  spec:
    containers:
    - args:
      - -startup=15s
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
        name: kube-api-access-tn54b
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
    - name: kube-api-access-tn54b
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
      lastTransitionTime: "2026-12-25T15:34:31Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://06ba4ba47815055c525e243f3d0ae47c8c8dc5ac34edb3d34fecee4975b9c90d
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
          startedAt: "2026-12-25T15:34:30Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-tn54b
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.15
    podIPs:
    - ip: 10.244.0.15
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:30Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    generateName: app-6765d56fdb-
    generation: 1
    labels:
      app: app
      pod-template-hash: 6765d56fdb
    name: app-6765d56fdb-xrf7k
    namespace: surge
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-6765d56fdb
      uid: 5d499c30-609d-4e3b-ba1b-dd527e434e78
    resourceVersion: "417"
    uid: 7e4160ba-a8d2-4e01-9010-74fe7932411d
  spec:
    containers:
    - args:
      - -startup=15s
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
        name: kube-api-access-66k8c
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
    - name: kube-api-access-66k8c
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
      lastTransitionTime: "2026-12-25T15:34:31Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://bb4c60f169e805364f3d9028e7512d4b36eb16b7362f6a8ff6751ba62759eb36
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
          startedAt: "2026-12-25T15:34:30Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-66k8c
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.16
    podIPs:
    - ip: 10.244.0.16
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:30Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    generateName: app-6765d56fdb-
    generation: 1
    labels:
      app: app
      pod-template-hash: 6765d56fdb
    name: app-6765d56fdb-zk2k5
    namespace: surge
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: app-6765d56fdb
      uid: 5d499c30-609d-4e3b-ba1b-dd527e434e78
    resourceVersion: "423"
    uid: 3a71c2d8-d62c-44b7-8882-f3093743bd7f
  spec:
    containers:
    - args:
      - -startup=15s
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
        name: kube-api-access-tzb98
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
    - name: kube-api-access-tzb98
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
      lastTransitionTime: "2026-12-25T15:34:31Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      message: 'containers with unready status: [app]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T15:34:30Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://763496769fff0a757a67237e58e352d264c0d03a372c53b9e502797b778422f9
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
          startedAt: "2026-12-25T15:34:31Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-tzb98
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.244.0.1
    hostIPs:
    - ip: 10.244.0.1
    observedGeneration: 1
    phase: Running
    podIP: 10.244.0.17
    podIPs:
    - ip: 10.244.0.17
    qosClass: BestEffort
    startTime: "2026-12-25T15:34:30Z"
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:10.010222Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-55896cfddc-bfvbr
    namespace: surge
    resourceVersion: "120"
    uid: 6e874d41-d18c-4535-9de2-080a5d18e80a
  kind: Event
  lastTimestamp: null
  message: Successfully assigned surge/app-55896cfddc-bfvbr to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-bfvbr.18f4890f4b69d55a
    namespace: surge
    resourceVersion: "122"
    uid: 9aa7265a-05bb-47c9-8ee4-e90cd48e35fc
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-bfvbr
    namespace: surge
    resourceVersion: "121"
    uid: 6e874d41-d18c-4535-9de2-080a5d18e80a
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-bfvbr.18f4890f695586bd
    namespace: surge
    resourceVersion: "154"
    uid: 003fa00c-8d3c-47e1-8e35-67425f272191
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-bfvbr
    namespace: surge
    resourceVersion: "121"
    uid: 6e874d41-d18c-4535-9de2-080a5d18e80a
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-bfvbr.18f4890f6b50813f
    namespace: surge
    resourceVersion: "155"
    uid: 7acdcf8c-c4f8-4807-8846-8f28d5aa056a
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-bfvbr
    namespace: surge
    resourceVersion: "121"
    uid: 6e874d41-d18c-4535-9de2-080a5d18e80a
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-bfvbr.18f4890f795da608
    namespace: surge
    resourceVersion: "163"
    uid: 323f4679-7f96-4c8d-86da-da52d9d93c44
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:11Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-bfvbr
    namespace: surge
    resourceVersion: "121"
    uid: 6e874d41-d18c-4535-9de2-080a5d18e80a
  kind: Event
  lastTimestamp: "2026-12-25T15:34:24Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:11Z"
    name: app-55896cfddc-bfvbr.18f4890f8a97906e
    namespace: surge
    resourceVersion: "297"
    uid: 2a889306-472b-4e80-bbe9-57ce51da15f3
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
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-bfvbr
    namespace: surge
    resourceVersion: "121"
    uid: 6e874d41-d18c-4535-9de2-080a5d18e80a
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: Stopping container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-55896cfddc-bfvbr.18f4891411879c3d
    namespace: surge
    resourceVersion: "380"
    uid: 49ebddd5-90fd-45ec-ae57-a5aa550ad20a
  reason: Killing
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:10.039228Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-55896cfddc-bj6rm
    namespace: surge
    resourceVersion: "123"
    uid: 2199e05b-61d5-4274-936a-c511457539b4
  kind: Event
  lastTimestamp: null
  message: Successfully assigned surge/app-55896cfddc-bj6rm to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-bj6rm.18f4890f4d2191e4
    namespace: surge
    resourceVersion: "133"
    uid: 1fe7218c-c3d8-46fc-8213-1c9a387829fd
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-bj6rm
    namespace: surge
    resourceVersion: "127"
    uid: 2199e05b-61d5-4274-936a-c511457539b4
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-bj6rm.18f4890f6cb24a7a
    namespace: surge
    resourceVersion: "156"
    uid: 3f7cb992-0610-490d-b487-e7a2a959b369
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-bj6rm
    namespace: surge
    resourceVersion: "127"
    uid: 2199e05b-61d5-4274-936a-c511457539b4
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-bj6rm.18f4890f700f6646
    namespace: surge
    resourceVersion: "159"
    uid: 1f1210bc-eaeb-4964-85c8-a5b86d2e14b7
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-bj6rm
    namespace: surge
    resourceVersion: "127"
    uid: 2199e05b-61d5-4274-936a-c511457539b4
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-bj6rm.18f4890f7b53332e
    namespace: surge
    resourceVersion: "165"
    uid: ce394008-7b9f-4e1a-8173-594041de51d9
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:11Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-bj6rm
    namespace: surge
    resourceVersion: "127"
    uid: 2199e05b-61d5-4274-936a-c511457539b4
  kind: Event
  lastTimestamp: "2026-12-25T15:34:24Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:11Z"
    name: app-55896cfddc-bj6rm.18f4890f8a7f20fb
    namespace: surge
    resourceVersion: "299"
    uid: 46e13934-7a5c-4ab7-af61-47f87a5bb7d1
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:10.065339Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-55896cfddc-hlhtz
    namespace: surge
    resourceVersion: "130"
    uid: 7365b0b8-3dfb-4108-856d-7a6072bc2967
  kind: Event
  lastTimestamp: null
  message: Successfully assigned surge/app-55896cfddc-hlhtz to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-hlhtz.18f4890f4eb01148
    namespace: surge
    resourceVersion: "142"
    uid: a4375148-5ada-4b1d-ad49-89f720765350
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-hlhtz
    namespace: surge
    resourceVersion: "136"
    uid: 7365b0b8-3dfb-4108-856d-7a6072bc2967
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-hlhtz.18f4890f7b27a764
    namespace: surge
    resourceVersion: "164"
    uid: 5296be20-b331-47f4-b657-9e80b0c1a78d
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-hlhtz
    namespace: surge
    resourceVersion: "136"
    uid: 7365b0b8-3dfb-4108-856d-7a6072bc2967
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-hlhtz.18f4890f7bface6c
    namespace: surge
    resourceVersion: "166"
    uid: 6f7d1d6e-9436-416c-a557-013c7e76ee0d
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-hlhtz
    namespace: surge
    resourceVersion: "136"
    uid: 7365b0b8-3dfb-4108-856d-7a6072bc2967
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-hlhtz.18f4890f816b01ac
    namespace: surge
    resourceVersion: "170"
    uid: 30c1053e-125f-4e66-a746-d5876a40cfc4
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:11Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-hlhtz
    namespace: surge
    resourceVersion: "136"
    uid: 7365b0b8-3dfb-4108-856d-7a6072bc2967
  kind: Event
  lastTimestamp: "2026-12-25T15:34:24Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:11Z"
    name: app-55896cfddc-hlhtz.18f4890f8a26440f
    namespace: surge
    resourceVersion: "301"
    uid: e338ed62-bf50-42cb-8776-aaf35772573a
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:10.066971Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-55896cfddc-hrcq2
    namespace: surge
    resourceVersion: "129"
    uid: 4ed7aff0-05b1-49cb-a872-390ca6bed1a7
  kind: Event
  lastTimestamp: null
  message: Successfully assigned surge/app-55896cfddc-hrcq2 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-hrcq2.18f4890f4ec8fa2a
    namespace: surge
    resourceVersion: "143"
    uid: ac4f2343-1acd-4199-b2da-34f829a53609
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-hrcq2
    namespace: surge
    resourceVersion: "135"
    uid: 4ed7aff0-05b1-49cb-a872-390ca6bed1a7
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-hrcq2.18f4890f7c3d0729
    namespace: surge
    resourceVersion: "167"
    uid: 877cb7e8-d885-4820-8a20-7bbe63d39a42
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-hrcq2
    namespace: surge
    resourceVersion: "135"
    uid: 4ed7aff0-05b1-49cb-a872-390ca6bed1a7
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-hrcq2.18f4890f7cd1dc3e
    namespace: surge
    resourceVersion: "168"
    uid: c9b2ad11-a08d-4077-aee0-01336de664f6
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-hrcq2
    namespace: surge
    resourceVersion: "135"
    uid: 4ed7aff0-05b1-49cb-a872-390ca6bed1a7
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-hrcq2.18f4890f81ee34b4
    namespace: surge
    resourceVersion: "171"
    uid: 8191442c-f42b-41ab-989f-d85a34352ae8
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:11Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-hrcq2
    namespace: surge
    resourceVersion: "135"
    uid: 4ed7aff0-05b1-49cb-a872-390ca6bed1a7
  kind: Event
  lastTimestamp: "2026-12-25T15:34:24Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:11Z"
    name: app-55896cfddc-hrcq2.18f4890f8b080ef1
    namespace: surge
    resourceVersion: "298"
    uid: ab89ce3c-41f0-4e5a-8dfa-91a0bfd9a6c4
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:10.076911Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-55896cfddc-kvcct
    namespace: surge
    resourceVersion: "131"
    uid: d181df70-b74f-4f34-8c7c-b4e49d043519
  kind: Event
  lastTimestamp: null
  message: Successfully assigned surge/app-55896cfddc-kvcct to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-kvcct.18f4890f4f60aa3a
    namespace: surge
    resourceVersion: "144"
    uid: ad69e08c-412b-426c-9eca-2a0002bb8dba
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-kvcct
    namespace: surge
    resourceVersion: "138"
    uid: d181df70-b74f-4f34-8c7c-b4e49d043519
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-kvcct.18f4890f76474dbe
    namespace: surge
    resourceVersion: "160"
    uid: 0b7cff39-6a23-4bf9-b791-ffe48ca306d9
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-kvcct
    namespace: surge
    resourceVersion: "138"
    uid: d181df70-b74f-4f34-8c7c-b4e49d043519
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-kvcct.18f4890f7700d000
    namespace: surge
    resourceVersion: "161"
    uid: 45505d96-2065-4ebb-9f07-593917d3f0c3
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-kvcct
    namespace: surge
    resourceVersion: "138"
    uid: d181df70-b74f-4f34-8c7c-b4e49d043519
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-kvcct.18f4890f7ff2f33d
    namespace: surge
    resourceVersion: "169"
    uid: 3eac0dba-0c3c-48c7-8bd3-f3b1111a02d9
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:11Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-kvcct
    namespace: surge
    resourceVersion: "138"
    uid: d181df70-b74f-4f34-8c7c-b4e49d043519
  kind: Event
  lastTimestamp: "2026-12-25T15:34:24Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:11Z"
    name: app-55896cfddc-kvcct.18f4890f8acbe24e
    namespace: surge
    resourceVersion: "300"
    uid: 3bdf8659-f00f-4847-b03c-64841f56ce1f
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:10.060641Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-55896cfddc-xldcz
    namespace: surge
    resourceVersion: "124"
    uid: bb8adebb-951e-4b9a-8c65-bb0cb03d8a9f
  kind: Event
  lastTimestamp: null
  message: Successfully assigned surge/app-55896cfddc-xldcz to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-xldcz.18f4890f4e6860ba
    namespace: surge
    resourceVersion: "139"
    uid: f1236e48-0fa4-4ca0-bcb8-66f56d66ccf4
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-xldcz
    namespace: surge
    resourceVersion: "132"
    uid: bb8adebb-951e-4b9a-8c65-bb0cb03d8a9f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Container image "localhost/app:1" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-xldcz.18f4890f6ec86d53
    namespace: surge
    resourceVersion: "157"
    uid: 42c803e1-8108-4763-ae0f-538186993ef9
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-xldcz
    namespace: surge
    resourceVersion: "132"
    uid: bb8adebb-951e-4b9a-8c65-bb0cb03d8a9f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-xldcz.18f4890f6ff30012
    namespace: surge
    resourceVersion: "158"
    uid: 437c9f92-3974-4e23-b169-26ee56b05cf9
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-xldcz
    namespace: surge
    resourceVersion: "132"
    uid: bb8adebb-951e-4b9a-8c65-bb0cb03d8a9f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc-xldcz.18f4890f788519bd
    namespace: surge
    resourceVersion: "162"
    uid: 5dd52ff7-25b0-4205-ad21-f4356ddcc905
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 6
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:11Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-55896cfddc-xldcz
    namespace: surge
    resourceVersion: "132"
    uid: bb8adebb-951e-4b9a-8c65-bb0cb03d8a9f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:24Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:11Z"
    name: app-55896cfddc-xldcz.18f4890f8a418901
    namespace: surge
    resourceVersion: "296"
    uid: fe300e49-00d2-4cf2-a074-8ede976ff7a4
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
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-55896cfddc
    namespace: surge
    resourceVersion: "117"
    uid: 07d74130-672e-4810-910a-79a40d42082f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created pod: app-55896cfddc-bfvbr'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc.18f4890f4b4deffd
    namespace: surge
    resourceVersion: "125"
    uid: e4cb3523-9dbb-4aac-a06c-fda0ad53d1a9
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-55896cfddc
    namespace: surge
    resourceVersion: "117"
    uid: 07d74130-672e-4810-910a-79a40d42082f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created pod: app-55896cfddc-xldcz'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc.18f4890f4c73d392
    namespace: surge
    resourceVersion: "128"
    uid: 9cdcfd4e-5304-48ef-9644-0e4d22323ad7
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-55896cfddc
    namespace: surge
    resourceVersion: "117"
    uid: 07d74130-672e-4810-910a-79a40d42082f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created pod: app-55896cfddc-bj6rm'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc.18f4890f4c749085
    namespace: surge
    resourceVersion: "134"
    uid: 0d8579e1-2e77-475d-8f15-b7a7e9fd7c99
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-55896cfddc
    namespace: surge
    resourceVersion: "117"
    uid: 07d74130-672e-4810-910a-79a40d42082f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created pod: app-55896cfddc-hrcq2'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc.18f4890f4d9fd6f1
    namespace: surge
    resourceVersion: "141"
    uid: 34c40e26-e2f9-4f3d-b24c-d9f42558e9e6
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-55896cfddc
    namespace: surge
    resourceVersion: "117"
    uid: 07d74130-672e-4810-910a-79a40d42082f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created pod: app-55896cfddc-kvcct'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc.18f4890f4da309dc
    namespace: surge
    resourceVersion: "147"
    uid: 6c17280d-f935-4fb7-b744-b6e957143de9
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:10Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-55896cfddc
    namespace: surge
    resourceVersion: "117"
    uid: 07d74130-672e-4810-910a-79a40d42082f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:10Z"
  message: 'Created pod: app-55896cfddc-hlhtz'
  metadata:
    creationTimestamp: "2026-12-25T15:34:10Z"
    name: app-55896cfddc.18f4890f4da3b669
    namespace: surge
    resourceVersion: "148"
    uid: b774aa08-7355-4c70-b12e-5ce71e9e830c
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-55896cfddc
    namespace: surge
    resourceVersion: "367"
    uid: 07d74130-672e-4810-910a-79a40d42082f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: 'Deleted pod: app-55896cfddc-bfvbr'
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-55896cfddc.18f4891412554d74
    namespace: surge
    resourceVersion: "386"
    uid: 1254f9e6-9d21-49b5-9587-c0beff0a57f3
  reason: SuccessfulDelete
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:30.411404Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-6765d56fdb-qxqpv
    namespace: surge
    resourceVersion: "361"
    uid: 27a10175-5817-4491-b87f-91eb2957c93a
  kind: Event
  lastTimestamp: null
  message: Successfully assigned surge/app-6765d56fdb-qxqpv to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb-qxqpv.18f489140b686465
    namespace: surge
    resourceVersion: "368"
    uid: f1ccecb9-5778-4b3b-83b2-bc15eef68b5a
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-qxqpv
    namespace: surge
    resourceVersion: "365"
    uid: 27a10175-5817-4491-b87f-91eb2957c93a
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: Container image "localhost/app:2" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb-qxqpv.18f4891423bfa64d
    namespace: surge
    resourceVersion: "400"
    uid: c503de51-0300-4c05-a58c-0af09c06bf9c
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
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-qxqpv
    namespace: surge
    resourceVersion: "365"
    uid: 27a10175-5817-4491-b87f-91eb2957c93a
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb-qxqpv.18f48914242c40bb
    namespace: surge
    resourceVersion: "401"
    uid: e9eefee4-b63f-4cd5-a05b-136123ce905d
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
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-qxqpv
    namespace: surge
    resourceVersion: "365"
    uid: 27a10175-5817-4491-b87f-91eb2957c93a
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb-qxqpv.18f48914298b6a34
    namespace: surge
    resourceVersion: "404"
    uid: a1e430fe-c9cf-4088-8f63-8b0eb13a6c66
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 5
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:31Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-qxqpv
    namespace: surge
    resourceVersion: "365"
    uid: 27a10175-5817-4491-b87f-91eb2957c93a
  kind: Event
  lastTimestamp: "2026-12-25T15:34:41Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:31Z"
    name: app-6765d56fdb-qxqpv.18f48914389e9032
    namespace: surge
    resourceVersion: "532"
    uid: 02b7cefb-0dbd-4fc4-b965-2f53784b536e
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:30.459461Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-6765d56fdb-xrf7k
    namespace: surge
    resourceVersion: "366"
    uid: 7e4160ba-a8d2-4e01-9010-74fe7932411d
  kind: Event
  lastTimestamp: null
  message: Successfully assigned surge/app-6765d56fdb-xrf7k to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb-xrf7k.18f489140e45b97e
    namespace: surge
    resourceVersion: "377"
    uid: 2e9926ef-3610-4dfa-9af7-c1fea020f2c6
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-xrf7k
    namespace: surge
    resourceVersion: "370"
    uid: 7e4160ba-a8d2-4e01-9010-74fe7932411d
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: Container image "localhost/app:2" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb-xrf7k.18f4891426f0a3ab
    namespace: surge
    resourceVersion: "402"
    uid: 11c000b6-b9c3-41ae-b8c9-aad9c23ee4da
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
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-xrf7k
    namespace: surge
    resourceVersion: "370"
    uid: 7e4160ba-a8d2-4e01-9010-74fe7932411d
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb-xrf7k.18f48914278537e7
    namespace: surge
    resourceVersion: "403"
    uid: 70c5c09b-96f0-4ae0-a140-16908e453404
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
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-xrf7k
    namespace: surge
    resourceVersion: "370"
    uid: 7e4160ba-a8d2-4e01-9010-74fe7932411d
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb-xrf7k.18f489142c59110e
    namespace: surge
    resourceVersion: "405"
    uid: d6e328f2-4f8b-4a10-b632-ca666a008a70
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 5
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:31Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-xrf7k
    namespace: surge
    resourceVersion: "370"
    uid: 7e4160ba-a8d2-4e01-9010-74fe7932411d
  kind: Event
  lastTimestamp: "2026-12-25T15:34:41Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:31Z"
    name: app-6765d56fdb-xrf7k.18f48914386febc0
    namespace: surge
    resourceVersion: "533"
    uid: b086937c-8ecb-451b-aef3-25e3baedf602
  reason: Unhealthy
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Warning
- action: Binding
  apiVersion: v1
  eventTime: "2026-12-25T15:34:30.565810Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: app-6765d56fdb-zk2k5
    namespace: surge
    resourceVersion: "382"
    uid: 3a71c2d8-d62c-44b7-8882-f3093743bd7f
  kind: Event
  lastTimestamp: null
  message: Successfully assigned surge/app-6765d56fdb-zk2k5 to rollcast-node
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb-zk2k5.18f48914149c6037
    namespace: surge
    resourceVersion: "389"
    uid: 93d7f6a5-eff0-48a9-8943-9024be9e9a19
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-rollcast-node
  source: {}
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-zk2k5
    namespace: surge
    resourceVersion: "387"
    uid: 3a71c2d8-d62c-44b7-8882-f3093743bd7f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: Container image "localhost/app:2" already present on machine
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb-zk2k5.18f489142e4464bf
    namespace: surge
    resourceVersion: "406"
    uid: 938b7b2e-cfa9-43da-a376-0ac8692e4683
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
  firstTimestamp: "2026-12-25T15:34:31Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-zk2k5
    namespace: surge
    resourceVersion: "387"
    uid: 3a71c2d8-d62c-44b7-8882-f3093743bd7f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:31Z"
  message: 'Created container: app'
  metadata:
    creationTimestamp: "2026-12-25T15:34:31Z"
    name: app-6765d56fdb-zk2k5.18f489142ea01053
    namespace: surge
    resourceVersion: "407"
    uid: 4bbd0917-00df-4969-b940-236d5fcaee43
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
  firstTimestamp: "2026-12-25T15:34:31Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-zk2k5
    namespace: surge
    resourceVersion: "387"
    uid: 3a71c2d8-d62c-44b7-8882-f3093743bd7f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:31Z"
  message: Started container app
  metadata:
    creationTimestamp: "2026-12-25T15:34:31Z"
    name: app-6765d56fdb-zk2k5.18f48914325bd867
    namespace: surge
    resourceVersion: "408"
    uid: 34117944-0510-48d5-8600-e890030c22ca
  reason: Started
  reportingComponent: kubelet
  reportingInstance: rollcast-node
  source:
    component: kubelet
    host: rollcast-node
  type: Normal
- apiVersion: v1
  count: 5
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:31Z"
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{app}
    kind: Pod
    name: app-6765d56fdb-zk2k5
    namespace: surge
    resourceVersion: "387"
    uid: 3a71c2d8-d62c-44b7-8882-f3093743bd7f
  kind: Event
  lastTimestamp: "2026-12-25T15:34:41Z"
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 503'
  metadata:
    creationTimestamp: "2026-12-25T15:34:31Z"
    name: app-6765d56fdb-zk2k5.18f48914386c9201
    namespace: surge
    resourceVersion: "535"
    uid: a5265ac2-0c7e-45e5-a21d-33aa89666b99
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
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-6765d56fdb
    namespace: surge
    resourceVersion: "360"
    uid: 5d499c30-609d-4e3b-ba1b-dd527e434e78
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: 'Created pod: app-6765d56fdb-qxqpv'
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb.18f489140a09087d
    namespace: surge
    resourceVersion: "364"
    uid: 586fed7e-76cd-477c-ab97-85fe357f84eb
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-6765d56fdb
    namespace: surge
    resourceVersion: "360"
    uid: 5d499c30-609d-4e3b-ba1b-dd527e434e78
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: 'Created pod: app-6765d56fdb-xrf7k'
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb.18f489140b6e8f7e
    namespace: surge
    resourceVersion: "372"
    uid: 2ed7b787-c441-435d-9981-753b0b0619d1
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: app-6765d56fdb
    namespace: surge
    resourceVersion: "378"
    uid: 5d499c30-609d-4e3b-ba1b-dd527e434e78
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: 'Created pod: app-6765d56fdb-zk2k5'
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app-6765d56fdb.18f48914149efd3e
    namespace: surge
    resourceVersion: "392"
    uid: 1f98170a-bbfd-4fe5-9f2c-a009c4b4b7d8
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:09Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: surge
    resourceVersion: "116"
    uid: 7364c203-9c52-4fce-b0b9-d60e8bb47293
  kind: Event
  lastTimestamp: "2026-12-25T15:34:09Z"
  message: Scaled up replica set app-55896cfddc from 0 to 6
  metadata:
    creationTimestamp: "2026-12-25T15:34:09Z"
    name: app.18f4890f4a2f1154
    namespace: surge
    resourceVersion: "119"
    uid: 73b5a9db-bff5-451e-ab82-55c675e83608
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: surge
    resourceVersion: "359"
    uid: 7364c203-9c52-4fce-b0b9-d60e8bb47293
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: Scaled up replica set app-6765d56fdb from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app.18f48914099856b4
    namespace: surge
    resourceVersion: "362"
    uid: d4e3e8c0-3f9f-449f-a1a4-3dcb7266c01e
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: surge
    resourceVersion: "359"
    uid: 7364c203-9c52-4fce-b0b9-d60e8bb47293
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: Scaled down replica set app-55896cfddc from 6 to 5
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app.18f489140d889645
    namespace: surge
    resourceVersion: "376"
    uid: a991e9ae-0d8f-4e85-80fc-2ac0958c0d96
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T15:34:30Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: app
    namespace: surge
    resourceVersion: "363"
    uid: 7364c203-9c52-4fce-b0b9-d60e8bb47293
  kind: Event
  lastTimestamp: "2026-12-25T15:34:30Z"
  message: Scaled up replica set app-6765d56fdb from 2 to 3
  metadata:
    creationTimestamp: "2026-12-25T15:34:30Z"
    name: app.18f48914124b8d04
    namespace: surge
    resourceVersion: "383"
    uid: c64d949e-9a49-40a6-af3e-25457bd7b606
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
