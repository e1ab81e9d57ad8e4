# A 45 s start, under a default liveness probe.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: catalog
  annotations:
    rollcast/startup: 45s
    rollcast/shutdown: 1s
spec:
  replicas: 3
  progressDeadlineSeconds: 300
  selector:
    matchLabels: {app: catalog}
  template:
    metadata:
      labels: {app: catalog}
    spec:
      containers:
        - name: catalog
          image: example/catalog:3.0.0
          livenessProbe:
            httpGet: {path: /live, port: 8080}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
