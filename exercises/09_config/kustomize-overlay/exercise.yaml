title: One base, two overlays
order: 70
exams: {cka: architecture, ckad: deployment}
unapplied:
  - base/deployment.yaml
  - base/kustomization.yaml
  - production/kustomization.yaml
  - staging/kustomization.yaml
scope: namespace
docs: https://kubernetes.io/docs/tasks/manage-kubernetes-objects/kustomization/
