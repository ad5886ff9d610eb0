wrong:
  - name: writes both conditions by hand
    run: |
      kubectl patch node worker-3 --subresource=status -p '{"status": {"conditions": [
        {"type": "doks.kubernetes.io/CiliumAgentReady", "status": "True"},
        {"type": "doks.kubernetes.io/CPBridgeReady", "status": "True"}]}}'
    fails: are healthy
  - name: lifts the rule until the agents are in, then puts it back
    run: |
      kubectl -n kube-system patch configmap cilium-agent-config -p '{"data":{"mode.worker-3":null}}'
      kubectl patch nrr critical-components --type=merge -p '{"spec":{"dryRun":true}}'
      kubectl wait nrr/critical-components --for=jsonpath='{.status.dryRunResults.summary}'
      kubectl taint node worker-3 readiness.k8s.io/DOKSCriticalComponentsReady-
      kubectl wait node/worker-3 --for=condition=doks.kubernetes.io/CiliumAgentReady --timeout=90s
      kubectl patch nrr critical-components --type=merge -p '{"spec":{"dryRun":false}}'
    fails: The next node to join
  - name: deletes the rule
    run: kubectl delete nrr critical-components
    fails: Rule critical-components is as it was
  - name: has web tolerate the taint instead
    run: |
      kubectl patch deployment web \
        -p '{"spec":{"template":{"spec":{"tolerations":[{"operator":"Exists"}]}}}}'
    fails: has no new toleration
  - name: makes the rule a dry run until web is in, then fixes everything
    run: |
      kubectl patch nrr critical-components --type=merge -p '{"spec":{"dryRun":true}}'
      kubectl wait nrr/critical-components --for=jsonpath='{.status.dryRunResults.summary}'
      kubectl taint node worker-3 readiness.k8s.io/DOKSCriticalComponentsReady-
      bash -e "$SOLUTION/solve.sh"
      kubectl patch nrr critical-components --type=merge -p '{"spec":{"dryRun":false}}'
    fails: is enforced throughout
right:
  - name: has the agents tolerate every taint, as cp-bridge does
    run: |
      kubectl -n kube-system patch daemonset readiness-reporter cilium-agent \
        -p '{"spec": {"template": {"spec": {"tolerations": [{"operator": "Exists"}]}}}}'
      kubectl -n kube-system patch configmap cilium-agent-config -p '{"data":{"mode.worker-3":null}}'
