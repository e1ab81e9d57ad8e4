apiVersion: apps/v1
kind: Deployment
metadata:
  name: operator
spec:
  replicas: 1
  selector:
    matchLabels: {app: operator}
  template:
    metadata:
      labels: {app: operator}
    spec:
      containers:
        - name: operator
          image: example.com/operator:1
          readinessProbe:
            exec:
              command: [stat, /tmp/operator-sdk-ready]
            initialDelaySeconds: 4
            failureThreshold: 1
