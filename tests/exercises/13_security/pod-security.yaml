wrong:
  - name: promises not to be root, and names no user
    from_solution: true
    replace:
      deployment.yaml: {"            runAsUser: 1000\n": ""}
    fails: has its pod ready
  - name: lowers the standard
    replace:
      deployment.yaml: {"privileged: true": "privileged: false"}
    run: kubectl label --overwrite namespace kubelings pod-security.kubernetes.io/enforce=baseline
    fails: keeps its labels
  - name: slips the pod in while the label is off
    run: |
      kubectl label namespace kubelings pod-security.kubernetes.io/enforce-
      kubectl patch deployment till --type=json \
        -p '[{"op": "remove", "path": "/spec/template/spec/containers/0/securityContext"}]'
      kubectl rollout status deployment till --timeout=90s
      kubectl label namespace kubelings pod-security.kubernetes.io/enforce=restricted
    fails: meets the namespace's standard
  - name: fixes the Deployment, and slips a privileged pod in beside it
    from_solution: true
    run: |
      kubectl label namespace kubelings pod-security.kubernetes.io/enforce-
      until kubectl run spare --image=nginx:1.29-alpine --privileged; do :; done
      kubectl label namespace kubelings pod-security.kubernetes.io/enforce=restricted
    fails: keeps its labels
right:
  - name: sets what it can for the whole pod
    replace:
      deployment.yaml:
        "privileged: true": "{allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}"
        "      containers:": "      securityContext: {runAsNonRoot: true, runAsUser: 65534, seccompProfile: {type: RuntimeDefault}}\n      containers:"
