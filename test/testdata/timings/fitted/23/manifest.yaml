apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: 2
  selector:
    matchLabels:
      app: app
  minReadySeconds: 3
  template:
    metadata:
      labels:
        app: app
      annotations:
        rollcast/startup: 7s
        rollcast/shutdown: 5s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=7s
        - -shutdown=5s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 5
          initialDelaySeconds: 5
        startupProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 1
          failureThreshold: 30
        lifecycle:
          preStop:
            sleep:
              seconds: 2
