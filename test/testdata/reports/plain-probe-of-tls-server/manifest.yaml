apiVersion: apps/v1
kind: Deployment
metadata:
  name: console
spec:
  selector:
    matchLabels: {app: console}
  template:
    metadata:
      labels: {app: console}
    spec:
      containers:
        - name: console
          image: example.com/console:1
          env:
            - {name: CONSOLE_SERVER_TLS, value: "true"}
          ports: [{containerPort: 8080}]
          readinessProbe:
            httpGet: {path: /healthz, port: 8080}
          livenessProbe:
            httpGet: {path: /healthz, port: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: console
spec:
  selector: {app: console}
  ports: [{name: http, port: 8080}]
