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
        rollcast/startup: 11s
        rollcast/shutdown: 3s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=11s
        - -shutdown=3s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 2
          initialDelaySeconds: 5
