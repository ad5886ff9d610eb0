apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
namePrefix: staging-
labels:
  - includeSelectors: true
    pairs:
      stage: staging
configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      - LOG_LEVEL=debug
