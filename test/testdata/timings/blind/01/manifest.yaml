apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: 2
  selector:
    matchLabels:
      app: app
  strategy:
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 1
  template:
    metadata:
      labels:
        app: app
      annotations:
        rollcast/startup: 11s
        rollcast/shutdown: 0s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=11s
        - -shutdown=0s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 5
          initialDelaySeconds: 5
