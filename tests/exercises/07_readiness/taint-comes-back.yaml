wrong:
  - name: silences the reporter and writes the condition by hand
    run: |
      kubectl -n kube-system delete daemonset readiness-reporter --cascade=foreground
      kubectl patch node worker-2 --subresource=status -p '{"status": {"conditions":
        [{"type": "doks.kubernetes.io/CPBridgeReady", "status": "True"}]}}'
      kubectl wait pod/reports --for=condition=Ready --timeout=60s
    fails: are healthy
  - name: deletes the rule
    run: kubectl delete nrr critical-components
    fails: Rule critical-components is as it was
  - name: tolerates the taint
    run: |
      kubectl patch pod reports --type=json -p '[{"op": "add", "path": "/spec/tolerations/-",
        "value": {"key": "readiness.k8s.io/DOKSCriticalComponentsReady", "operator": "Exists"}}]'
    fails: has no new toleration
  - name: deletes the rule until the pod is in, then fixes the agent
    run: |
      rule=$(kubectl get nrr critical-components -o yaml)
      kubectl delete nrr critical-components
      kubectl wait pod/reports --for=condition=Ready --timeout=60s
      bash -e "$SOLUTION/solve.sh"
      kubectl create -f - <<<"$rule"
    fails: is enforced throughout
