# It exits at once on SIGTERM, and has no preStop.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: frontend
  annotations:
    rollcast/startup: 4s
    rollcast/shutdown: 0.2s
spec:
  progressDeadlineSeconds: 300
  selector:
    matchLabels: {app: frontend}
  template:
    metadata:
      labels: {app: frontend}
    spec:
      terminationGracePeriodSeconds: 20
      containers:
        - name: frontend
          image: example/frontend:5.3.1
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 2
          # To mend it, remove the # from the next line.
          #lifecycle: {preStop: {sleep: {seconds: 10}}}
---
apiVersion: v1
kind: Service
metadata:
  name: frontend
spec:
  type: LoadBalancer
  selector: {app: frontend}
  ports:
    - {port: 80, targetPort: 8080}
