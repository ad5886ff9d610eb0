kubectl taint node worker-2 workload=gpu:NoSchedule
# Running pods stay where they are, so have the Deployment replace them.
kubectl rollout restart deployment web
