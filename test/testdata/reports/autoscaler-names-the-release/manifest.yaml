apiVersion: apps/v1
kind: Deployment
metadata:
  name: social-web
spec:
  selector:
    matchLabels: {app: social-web}
  template:
    metadata:
      labels: {app: social-web}
    spec:
      containers:
        - name: social-web
          image: example.com/social-web:1
          ports: [{containerPort: 3000}]
          readinessProbe:
            httpGet: {path: /health, port: 3000}
---
apiVersion: v1
kind: Service
metadata:
  name: social-web
spec:
  selector: {app: social-web}
  ports: [{name: http, port: 3000}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: social
spec:
  minReplicas: 3
  maxReplicas: 10
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: social}
