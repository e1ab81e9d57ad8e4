# 80% of 4 rounds up to 4, so the budget needs every pod.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  minAvailable: 80%
  selector:
    matchLabels: {app: gateway}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  annotations:
    rollcast/startup: 8s
    rollcast/shutdown: 5s
spec:
  replicas: 4
  progressDeadlineSeconds: 300
  selector:
    matchLabels: {app: gateway}
  template:
    metadata:
      labels: {app: gateway}
    spec:
      containers:
        - name: gateway
          image: example/gateway:1.2.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 2
