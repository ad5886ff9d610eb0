apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
namePrefix: production-
labels:
  - includeSelectors: true
    pairs:
      stage: production
replicas:
  - name: shop
    count: 2
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - PAYMENTS=real
