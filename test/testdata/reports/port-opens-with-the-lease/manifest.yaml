apiVersion: apps/v1
kind: Deployment
metadata:
  name: plugin
spec:
  replicas: 1
  selector:
    matchLabels: {app: plugin}
  template:
    metadata:
      labels: {app: plugin}
    spec:
      containers:
        - name: plugin
          image: example.com/plugin:1
          args: [operator, --server-address=:9090, --leader-elect]
          ports: [{containerPort: 9090}]
          readinessProbe:
            tcpSocket: {port: 9090}
---
apiVersion: v1
kind: Service
metadata:
  name: plugin
spec:
  selector: {app: plugin}
  ports: [{name: http, port: 9090}]
