# One replica, and a budget that needs it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: billing
  annotations:
    rollcast/startup: 10s
    rollcast/shutdown: 2s
spec:
  replicas: 1
  selector:
    matchLabels: {app: billing}
  template:
    metadata:
      labels: {app: billing}
    spec:
      containers:
        - name: billing
          image: example/billing:1.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: billing
spec:
  minAvailable: 1
  selector:
    matchLabels: {app: billing}
---
# Two budgets select these pods, and the API server refuses to choose.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
  annotations:
    rollcast/startup: 10s
    rollcast/shutdown: 2s
spec:
  replicas: 3
  selector:
    matchLabels: {app: search}
  template:
    metadata:
      labels: {app: search}
    spec:
      containers:
        - name: search
          image: example/search:1.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: search
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: search}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: search-old
spec:
  minAvailable: 1
  selector:
    matchLabels: {app: search}
---
# An operator owns this budget, and may change it during a drain.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: ledger
  annotations:
    rollcast/startup: 10s
    rollcast/shutdown: 2s
spec:
  replicas: 3
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      containers:
        - name: ledger
          image: example/ledger:1.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ledger
  ownerReferences:
    - {apiVersion: example.com/v1, kind: Database, name: ledger, uid: ledger, controller: true}
spec:
  maxUnavailable: 0
  selector:
    matchLabels: {app: ledger}
