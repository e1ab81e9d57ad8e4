apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: 3
  selector:
    matchLabels:
      app: app
  minReadySeconds: 5
  template:
    metadata:
      labels:
        app: app
      annotations:
        rollcast/startup: 4s
        rollcast/shutdown: 2s
        rollcast/startup.proxy: 1s
        rollcast/shutdown.proxy: 0s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=4s
        - -shutdown=2s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 10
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
          periodSeconds: 2
