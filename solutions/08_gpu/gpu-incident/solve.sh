# Move: the spare node was left cordoned, and NoSchedule evicts nothing.
kubectl uncordon worker-3
kubectl rollout restart deployment trainer
kubectl rollout status deployment trainer --timeout=120s

# Repair: the override was hiding a second fault, which needs a new card.
kubectl -n kube-system delete configmap node-readiness-condition-gpu-metrics
kubelings gpu heal worker-2 --card 2
kubelings gpu heal worker-2 --card 0 --replace

# The reporter and the controller then lift the taint.
