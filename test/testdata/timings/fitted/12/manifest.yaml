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
  minReadySeconds: 5
  template:
    metadata:
      labels:
        app: app
      annotations:
        rollcast/startup: 8s
        rollcast/shutdown: 1s
        rollcast/startup.init: 2s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=8s
        - -shutdown=1s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 3
          initialDelaySeconds: 3
          successThreshold: 2
        lifecycle:
          preStop:
            sleep:
              seconds: 2
      initContainers:
      - name: init
        image: localhost/app:1
        command:
        - sleep
        - '2'
