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
        rollcast/shutdown: 0s
        rollcast/startup.proxy: 2s
        rollcast/shutdown.proxy: 0s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=8s
        - -shutdown=0s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 10
        startupProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 2
          failureThreshold: 30
      initContainers:
      - name: proxy
        image: localhost/app:1
        restartPolicy: Always
        args:
        - -startup=2s
        - -port=9090
        - -name=proxy
        startupProbe:
          httpGet:
            path: /ready
            port: 9090
          periodSeconds: 2
          failureThreshold: 30
