apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: metrics-db
spec:
  serviceName: metrics-db
  replicas: 1
  selector:
    matchLabels: {app: metrics-db}
  template:
    metadata:
      labels: {app: metrics-db}
    spec:
      containers:
        - name: metrics-db
          image: example.com/metrics-db:1
          ports: [{containerPort: 8086}]
          readinessProbe:
            httpGet: {path: /health, port: 8086}
---
apiVersion: v1
kind: Service
metadata:
  name: metrics-db
spec:
  selector: {app: metrics-db}
  ports: [{name: http, port: 8086}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: metrics-db
spec:
  minAvailable: 1
  selector:
    matchLabels: {app: metrics-db}
