version: 1
workloads:
  - kind: Deployment
    namespace: shop
    name: "web-*"
    startup: 40s-70s
    shutdown: 10s
  - name: "web-*"
    container: proxy
    startup: 3s
    shutdown: 2s
ignore:
  - rule: rollout-held
    kind: Deployment
    namespace: shop
    name: web-eu
    reason: paused during the sale
