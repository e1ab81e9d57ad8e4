apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  annotations:
    rollcast/startup: 20s
    rollcast/shutdown: 2s
spec:
  selector:
    matchLabels: {app: storefront}
  template:
    metadata:
      labels: {app: storefront}
    spec:
      containers:
        - name: storefront
          image: example.com/storefront:1.4.0
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /ready, port: http}
            periodSeconds: 5
---
apiVersion: v1
kind: Service
metadata:
  name: storefront
spec:
  selector: {app: storefront}
  ports:
    - {port: 80, targetPort: http}
