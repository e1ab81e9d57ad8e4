apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: 3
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
        rollcast/startup: 7s
        rollcast/shutdown: 2s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=7s
        - -shutdown=2s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 1
        startupProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 5
          failureThreshold: 30
        lifecycle:
          preStop:
            sleep:
              seconds: 3
