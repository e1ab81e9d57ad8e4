# Of these three, this one has minReadySeconds.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: admin
  annotations:
    rollcast/startup: 20s
    rollcast/shutdown: 1s
spec:
  replicas: 2
  minReadySeconds: 30
  selector:
    matchLabels: {app: admin}
  template:
    metadata:
      labels: {app: admin}
    spec:
      containers:
        - name: admin
          image: example/admin:1.0.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 2
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: admin
spec:
  minAvailable: 50%
  selector:
    matchLabels: {app: admin}
---
# This one has no readiness probe.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
  annotations:
    rollcast/startup: 20s
    rollcast/shutdown: 1s
spec:
  replicas: 2
  selector:
    matchLabels: {app: orders}
  template:
    metadata:
      labels: {app: orders}
    spec:
      containers:
        - name: orders
          image: example/orders:1.0.0
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: orders
spec:
  minAvailable: 50%
  selector:
    matchLabels: {app: orders}
---
# This one's budget misspells its label.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: payments
  annotations:
    rollcast/startup: 20s
    rollcast/shutdown: 1s
spec:
  replicas: 2
  selector:
    matchLabels: {app: payments}
  template:
    metadata:
      labels: {app: payments}
    spec:
      containers:
        - name: payments
          image: example/payments:1.0.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 2
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: payments
spec:
  minAvailable: 50%
  selector:
    matchLabels: {app: payment}
