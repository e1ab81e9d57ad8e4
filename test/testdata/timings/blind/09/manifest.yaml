apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: 3
  selector:
    matchLabels:
      app: app
  template:
    metadata:
      labels:
        app: app
      annotations:
        rollcast/startup: 13s
        rollcast/shutdown: 5s
        rollcast/startup.init: 2s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=13s
        - -shutdown=5s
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
          periodSeconds: 3
          failureThreshold: 30
      initContainers:
      - name: init
        image: localhost/app:1
        command:
        - sleep
        - '2'
