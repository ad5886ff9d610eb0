# With a pod to spare, the budget lets them go one at a time.
kubectl scale deployment web --replicas=3
kubectl drain worker-2 --ignore-daemonsets
