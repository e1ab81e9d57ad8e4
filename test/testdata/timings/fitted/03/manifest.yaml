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
        rollcast/startup: 9s
        rollcast/shutdown: 3s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=9s
        - -shutdown=3s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 5
          initialDelaySeconds: 2
        startupProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 5
          failureThreshold: 30
        lifecycle:
          preStop:
            sleep:
              seconds: 2
