apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
configMapGenerator:
  - name: settings
    literals:
      - CURRENCY=GBP
      - LOG_LEVEL=info
      - PAYMENTS=pretend
