# Applied during the pause: 5 replicas of version 2.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  annotations:
    rollcast/startup: 10s
    rollcast/shutdown: 2s
spec:
  replicas: 5
  progressDeadlineSeconds: 300
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
        - name: api
          image: example/api:2
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 2
