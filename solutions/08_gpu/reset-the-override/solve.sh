# The defaults are built into the reporters, so no override means the defaults.
kubectl -n kube-system delete configmap node-readiness-condition-gpu-metrics
