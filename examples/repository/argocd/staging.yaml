apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: staging
  namespace: argocd
spec:
  project: default
  destination:
    name: staging
    namespace: shop
  sources:
    - repoURL: https://git.example.com/shop.git
      path: apps/storefront
    - repoURL: https://git.example.com/shop.git
      path: environments/staging
