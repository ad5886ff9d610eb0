# What lifts the taint must be able to run under it. cp-bridge already tolerates everything.
for name in readiness-reporter cilium-agent; do
  kubectl -n kube-system patch daemonset $name --type=json -p '[{"op": "add",
    "path": "/spec/template/spec/tolerations/-", "value": {"operator": "Exists",
    "key": "readiness.k8s.io/DOKSCriticalComponentsReady"}}]'
done
# The network agent was also left in maintenance mode on this node.
kubectl -n kube-system patch configmap cilium-agent-config -p '{"data": {"mode.worker-3": null}}'
