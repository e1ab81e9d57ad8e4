apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: app
spec:
  replicas: 2
  selector:
    matchLabels:
      app: app
  serviceName: app
  template:
    metadata:
      labels:
        app: app
      annotations:
        rollcast/startup: 8s
        rollcast/shutdown: 2s
        rollcast/startup.proxy: 2s
        rollcast/shutdown.proxy: 0s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=8s
        - -shutdown=2s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 5
          initialDelaySeconds: 3
          successThreshold: 2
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
