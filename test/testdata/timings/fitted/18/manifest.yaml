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
        rollcast/startup: 2s
        rollcast/shutdown: 0s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=2s
        - -shutdown=0s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 10
