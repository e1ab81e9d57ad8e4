# One object of each kind that the recordings of a rollout lack, with the defaults that a server gives it.
apiVersion: v1
kind: List
items:
- {apiVersion: batch/v1, kind: Job, metadata: {name: a, uid: a}, spec: {backoffLimit: 6, template: {spec: {containers: [{name: a}]}}}}
- {apiVersion: v1, kind: PersistentVolume, metadata: {name: a, uid: b}, spec: {accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain}}
- {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a, uid: c}, spec: {accessModes: [ReadWriteOnce]}}
- {apiVersion: v1, kind: LimitRange, metadata: {name: a, uid: d}, spec: {limits: [{type: Container}]}}
- {apiVersion: v1, kind: Namespace, metadata: {name: a, uid: e}, spec: {finalizers: [kubernetes]}}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: a, uid: f}, value: 0}
- {apiVersion: v1, kind: Service, metadata: {name: a, uid: g}, spec: {sessionAffinity: None}}
