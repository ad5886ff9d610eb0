kubectl rollout status deployment shop
kubectl exec deployment/shop -- rm open
