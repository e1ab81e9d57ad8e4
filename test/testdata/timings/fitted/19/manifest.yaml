apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: 2
  selector:
    matchLabels:
      app: app
  template:
    metadata:
      labels:
        app: app
      annotations:
        rollcast/startup: 6s
        rollcast/shutdown: 1s
        rollcast/startup.init: 2s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=6s
        - -shutdown=1s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 5
          initialDelaySeconds: 3
        startupProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 2
          failureThreshold: 30
      initContainers:
      - name: init
        image: localhost/app:1
        command:
        - sleep
        - '2'
