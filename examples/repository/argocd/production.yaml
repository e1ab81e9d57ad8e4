apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: production
  namespace: argocd
spec:
  project: default
  destination:
    name: production
    namespace: shop
  sources:
    - repoURL: https://git.example.com/shop.git
      path: apps/storefront
    - repoURL: https://git.example.com/shop.git
      path: environments/production
