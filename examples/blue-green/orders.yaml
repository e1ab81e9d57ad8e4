# A whole second set starts, and takes no requests until it is promoted.
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: orders
  annotations:
    rollcast/startup: 15s
    rollcast/shutdown: 2s
spec:
  replicas: 3
  strategy:
    blueGreen:
      activeService: orders
      previewService: orders-preview
      autoPromotionEnabled: false
  selector:
    matchLabels: {app: orders}
  template:
    metadata:
      labels: {app: orders}
    spec:
      containers:
        - name: orders
          image: example/orders:2.0.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          lifecycle:
            preStop:
              sleep: {seconds: 5}
---
apiVersion: v1
kind: Service
metadata:
  name: orders
spec:
  selector: {app: orders}
  ports:
    - {port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: orders-preview
spec:
  selector: {app: orders}
  ports:
    - {port: 80, targetPort: 8080}
