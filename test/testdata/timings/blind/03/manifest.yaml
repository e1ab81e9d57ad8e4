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
  minReadySeconds: 2
  template:
    metadata:
      labels:
        app: app
      annotations:
        rollcast/startup: 9s
        rollcast/shutdown: 2s
        rollcast/startup.init: 2s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=9s
        - -shutdown=2s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 3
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
