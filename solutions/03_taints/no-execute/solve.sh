# Only once the live agent has its toleration.
kubectl taint node worker-1 maintenance=firmware:NoExecute
