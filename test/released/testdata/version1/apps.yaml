apiVersion: apps/v1
kind: Deployment
metadata: {name: web-eu, namespace: shop}
spec:
  paused: true
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - {name: web, image: example.com/web:1}
        - {name: proxy, image: example.com/proxy:1}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: shop
  annotations:
    rollcast/startup: 45s
    rollcast/shutdown: never
    rollcast/startup.helper: 20s
    rollcast/shutdown.helper: 4s
    rollcast/ignore: shutdown-exceeds-grace, pdb-missing
spec:
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
        - {name: api, image: example.com/api:1}
        - {name: helper, image: example.com/helper:1}
