replicas: 2
grace: 30
sleep: 10
image: example.com/app:1
readinessProbe:
  tcpSocket: {port: 80}
  periodSeconds: 5
