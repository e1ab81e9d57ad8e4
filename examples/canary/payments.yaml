# The first pause has no duration, so it waits for someone to promote.
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: payments
  annotations:
    rollcast/startup: 15s
    rollcast/shutdown: 2s
spec:
  replicas: 5
  strategy:
    canary:
      steps:
        - setWeight: 20
        - pause: {}
        - setWeight: 60
        - pause: {duration: 30s}
  selector:
    matchLabels: {app: payments}
  template:
    metadata:
      labels: {app: payments}
    spec:
      containers:
        - name: payments
          image: example/payments:2.0.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 5
          lifecycle:
            preStop:
              sleep: {seconds: 5}
