# Each pod takes two minutes to get ready.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
  annotations:
    rollcast/startup: 2m
    rollcast/shutdown: 5s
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
          image: example/search:7.1.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
