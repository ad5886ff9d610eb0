# The bridge's log names the setting that keeps it unhealthy.
kubectl -n kube-system logs -l app=cp-bridge
kubectl -n kube-system patch configmap cp-bridge-config -p '{"data": {"mode.worker-2": "active"}}'
