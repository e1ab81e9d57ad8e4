# All that a snapshot keeps of each kind. A field that is not named here is dropped.
#
#   key            kept whole
#   key: {a, b}    kept with only those fields; of a list, each item is. {} keeps only that it is there
#   key: word      replaced by the stand-in of that name in standins.go
#   "*"            any other key
parts:
  metadata: &metadata
    {name, namespace, uid, labels, annotations: annotations, generation, finalizers, creationTimestamp, deletionTimestamp,
     deletionGracePeriodSeconds, ownerReferences: {apiVersion, kind, name, uid, controller}}
  conditions: &conditions {type, status, reason, message: message, lastTransitionTime, lastUpdateTime}
  probe: &probe
    {exec: check, httpGet: endpoint, tcpSocket: endpoint, grpc: endpoint, initialDelaySeconds, periodSeconds, timeoutSeconds,
     failureThreshold, successThreshold, terminationGracePeriodSeconds}
  hook: &hook {exec: hook, httpGet: endpoint, tcpSocket: endpoint, sleep: {seconds}}
  container:
    {name, image, restartPolicy, resources: {requests, limits}, ports: {name, protocol, containerPort, hostPort, hostIP},
     startupProbe: *probe, livenessProbe: *probe, readinessProbe: *probe, lifecycle: {postStart: *hook, preStop: *hook},
     securityContext: {privileged, allowPrivilegeEscalation, capabilities: {add, drop}, procMount, runAsNonRoot, runAsUser, seccompProfile: {type}}}
  podSpec: &podSpec
    {initContainers: container, containers: container, resources: {requests, limits}, overhead,
     restartPolicy, terminationGracePeriodSeconds, activeDeadlineSeconds, readinessGates: {conditionType},
     nodeName, nodeSelector, affinity, topologySpreadConstraints, tolerations, schedulerName, schedulingGates: {name},
     priority, priorityClassName, preemptionPolicy, hostNetwork, hostPID, hostIPC, shareProcessNamespace, os: {name},
     securityContext: {runAsNonRoot, runAsUser, seccompProfile: {type}},
     volumes: {name, persistentVolumeClaim: {claimName}, "*": {}}}
  template: {metadata: {labels, annotations: annotations, finalizers}, spec: *podSpec}
  state: &state
    {running: {startedAt}, waiting: {reason, message: message}, terminated: {exitCode, reason, message: message, startedAt, finishedAt}}
  containerStatus: &containerStatus {name, ready, restartCount, state: *state, lastState: *state}
  workload: &workload
    metadata: *metadata
    spec:
      {template: template, selector, replicas, strategy, updateStrategy, minReadySeconds, progressDeadlineSeconds, paused,
       serviceName, podManagementPolicy, ordinals,
       volumeClaimTemplates: {metadata: {name}, spec: {accessModes, storageClassName, volumeMode, resources: {requests, limits}}}}
    status:
      {observedGeneration, conditions: *conditions, replicas, updatedReplicas, readyReplicas, availableReplicas, updateRevision,
       currentRevision, desiredNumberScheduled, currentNumberScheduled, updatedNumberScheduled, numberReady, numberAvailable}
  jobSpec: &jobSpec
    {template: template, selector, parallelism, completions, backoffLimit, backoffLimitPerIndex, podFailurePolicy, suspend,
     activeDeadlineSeconds, ttlSecondsAfterFinished}
  backend: &backend {service: {name}, serviceName}
  route: &route {metadata: *metadata, spec: {rules: {backendRefs: {kind, namespace, name}}}}
  webhooks: &webhooks
    metadata: *metadata
    webhooks:
      {name, rules, failurePolicy, namespaceSelector, objectSelector, matchConditions: {name}, clientConfig: {service: {namespace, name}}}
  analysis: &analysis {templates: {templateName, clusterScope}}
  analysisTemplate: &analysisTemplate
    {metadata: *metadata, spec: {metrics: {initialDelay, interval, count, provider: {job: {}}}, templates: {templateName, clusterScope}}}
  # A custom kind that owns pods also keeps the number that is its scale.
  podsOfOwner: &podsOfOwner {spec: {containers: {name}}}
  owner: {metadata: *metadata, spec: {template: *podsOfOwner, podTemplate: *podsOfOwner}}

kinds:
  Deployment.apps: *workload
  StatefulSet.apps: *workload
  DaemonSet.apps: *workload
  ReplicaSet.apps: *workload
  ControllerRevision.apps: {metadata: *metadata, revision, data: {spec: {template: template}}}
  Job.batch: {metadata: *metadata, spec: *jobSpec, status: {failed, conditions: *conditions}}
  CronJob.batch: {metadata: *metadata, spec: {schedule, jobTemplate: {spec: *jobSpec}}}
  Pod:
    metadata: *metadata
    spec: *podSpec
    status:
      {phase, reason, message: message, startTime, nominatedNodeName, conditions: *conditions,
       initContainerStatuses: *containerStatus, containerStatuses: *containerStatus}
  Event:
    {metadata: {name, namespace, creationTimestamp}, involvedObject: {kind, namespace, name, uid, fieldPath}, reason, message: message,
     count, series: {count, lastObservedTime}, eventTime, lastTimestamp}

  Node:
    metadata: *metadata
    spec: {unschedulable, taints}
    status: {capacity, allocatable, conditions: *conditions, nodeInfo: {kubeletVersion}}
  Namespace: {metadata: *metadata}
  PodDisruptionBudget.policy:
    {metadata: *metadata, spec: {selector, minAvailable, maxUnavailable, unhealthyPodEvictionPolicy}, status: {conditions: *conditions}}
  HorizontalPodAutoscaler.autoscaling: {metadata: *metadata, spec: {scaleTargetRef: {apiVersion, kind, name}, minReplicas, maxReplicas, metrics: {type}}}
  ScaledObject.keda.sh: {metadata: *metadata, spec: {scaleTargetRef: {apiVersion, kind, name}, minReplicaCount, maxReplicaCount}}
  ResourceQuota: {metadata: *metadata, spec: {hard, scopes, scopeSelector}, status: {used}}
  LimitRange: {metadata: *metadata, spec: {limits}}
  PriorityClass.scheduling.k8s.io: {metadata: *metadata, value, globalDefault, preemptionPolicy}
  PersistentVolumeClaim: {metadata: *metadata, spec: {accessModes, storageClassName, volumeMode, volumeName}}
  PersistentVolume: {metadata: *metadata, spec: {nodeAffinity, claimRef: {namespace, name}}}

  Service:
    {metadata: *metadata, spec: {type, clusterIP: headless, selector, publishNotReadyAddresses, sessionAffinity, ports: {name, port, targetPort}}}
  Ingress.networking.k8s.io: {metadata: *metadata, spec: {ingressClassName, defaultBackend: *backend, rules: {http: {paths: {backend: *backend}}}}}
  BackendConfig.cloud.google.com: {metadata: *metadata, spec: {connectionDraining: {drainingTimeoutSec}}}
  HTTPRoute.gateway.networking.k8s.io: *route
  GRPCRoute.gateway.networking.k8s.io: *route
  ValidatingWebhookConfiguration.admissionregistration.k8s.io: *webhooks
  MutatingWebhookConfiguration.admissionregistration.k8s.io: *webhooks
  CustomResourceDefinition.apiextensions.k8s.io:
    {metadata: *metadata, spec: {group, names: {kind}, versions: {name, subresources: {scale: {specReplicasPath}}}}}

  Rollout.argoproj.io:
    metadata: *metadata
    spec:
      {template: template, selector, replicas, minReadySeconds, progressDeadlineSeconds, progressDeadlineAbort, paused,
       rollbackWindow: {revisions}, workloadRef: {name, scaleDown},
       strategy:
         {blueGreen:
            {activeService, previewReplicaCount, autoPromotionEnabled, autoPromotionSeconds, scaleDownDelaySeconds,
             abortScaleDownDelaySeconds, prePromotionAnalysis: *analysis, postPromotionAnalysis: *analysis},
          canary:
            {maxSurge, maxUnavailable, trafficRouting: {maxTrafficWeight}, dynamicStableScale, minPodsPerReplicaSet, scaleDownDelaySeconds,
             abortScaleDownDelaySeconds, analysis: {},
             steps:
               {setWeight, setCanaryScale: {replicas, weight, matchTrafficWeight}, pause: {duration},
                analysis: *analysis, plugin: {}, setHeaderRoute: {}, setMirrorRoute: {},
                experiment: {duration, analyses: {templateName, clusterScope, requiredForCompletion}}}}}}
    status:
      {observedGeneration, conditions: *conditions, replicas, updatedReplicas, readyReplicas, availableReplicas, phase, message: message,
       abort, stableRS, currentPodHash, currentStepIndex, pauseConditions, blueGreen: {activeSelector, scaleUpPreviewCheckPoint}}
  AnalysisTemplate.argoproj.io: *analysisTemplate
  ClusterAnalysisTemplate.argoproj.io: *analysisTemplate

  NodePool.karpenter.sh:
    metadata: *metadata
    spec:
      limits:
      replicas:
      disruption: {budgets, consolidationPolicy, consolidateAfter}
      template: {metadata: {labels}, spec: {requirements, taints, terminationGracePeriod}}
  NodeClaim.karpenter.sh: {metadata: *metadata, spec: {terminationGracePeriod}, status: {nodeName}}

# The annotations that are kept, as globs.
annotations:
  - rollcast/*
  - kubectl.kubernetes.io/default-container
  - deprecated.daemonset.template.generation
  - karpenter.sh/do-not-disrupt
  - cluster-autoscaler.kubernetes.io/safe-to-evict
  - kubernetes.io/ingress.class
  - nginx.ingress.kubernetes.io/service-upstream
  - service.beta.kubernetes.io/aws-load-balancer-type
  - sidecar.istio.io/inject
  - sidecar.istio.io/nativeSidecar
  - linkerd.io/inject
  - config.*.linkerd.io/proxy-enable-native-sidecar
  - config.alpha.linkerd.io/proxy-wait-before-exit-seconds
  - alb.ingress.kubernetes.io/target-type
  - service.beta.kubernetes.io/aws-load-balancer-nlb-target-type
  - autoscaling.keda.sh/paused-replicas
  - kubernetes.io/limit-ranger
  - cloud.google.com/neg
  - cloud.google.com/backend-config
  - beta.cloud.google.com/backend-config
  - components.gke.io/component-name
  - objectset.rio.cattle.io/owner-gvk
