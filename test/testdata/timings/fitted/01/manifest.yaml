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
        rollcast/startup: 5s
        rollcast/shutdown: 0s
        rollcast/startup.proxy: 1s
        rollcast/shutdown.proxy: 0s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=5s
        - -shutdown=0s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 5
          initialDelaySeconds: 3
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
