apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  replicas: 2
  selector:
    matchLabels:
      app: app
  strategy:
    type: Recreate
  template:
    metadata:
      labels:
        app: app
      annotations:
        rollcast/startup: 11s
        rollcast/shutdown: 5s
    spec:
      containers:
      - name: app
        image: localhost/app:1
        args:
        - -startup=11s
        - -shutdown=5s
        ports:
        - containerPort: 8080
        readinessProbe:
          httpGet:
            path: /ready
            port: 8080
          periodSeconds: 10
