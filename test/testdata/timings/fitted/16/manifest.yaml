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
  minReadySeconds: 3
  template:
    metadata:
      labels:
        app: app
      annotations:
        rollcast/startup: 13s
        rollcast/shutdown: 1s
        rollcast/startup.proxy: 1s
        rollcast/shutdown.proxy: 0s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=13s
        - -shutdown=1s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 3
      - name: proxy
        image: localhost/app:1
        args:
        - -startup=1s
        - -port=9090
        - -name=proxy
        readinessProbe:
          httpGet:
            path: /ready
            port: 9090
          periodSeconds: 5
