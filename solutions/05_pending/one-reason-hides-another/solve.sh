# The toleration uncovers a shortage of memory, which a retired pod is holding.
kubectl delete pod -l status=retired
