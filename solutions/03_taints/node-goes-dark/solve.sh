# The pod with the new tolerations must be running before its node fails.
kubectl rollout status deployment api
kubelings node stop worker-1
