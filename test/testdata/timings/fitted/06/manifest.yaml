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
        rollcast/startup: 13s
        rollcast/shutdown: 1s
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
          periodSeconds: 2
        lifecycle:
          preStop:
            sleep:
              seconds: 3
