kubectl taint node worker-2 pool=payments:NoSchedule pool:PreferNoSchedule-
kubectl label node worker-3 pool=payments --overwrite
# In case a web pod was placed in the pool while the taint was still soft.
kubectl delete pod -l app=web --field-selector spec.nodeName=worker-2 --wait=false
