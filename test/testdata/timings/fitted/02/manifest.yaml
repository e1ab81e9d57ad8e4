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
        rollcast/startup: 8s
        rollcast/shutdown: 2s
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
          periodSeconds: 1
        lifecycle:
          preStop:
            sleep:
              seconds: 3
