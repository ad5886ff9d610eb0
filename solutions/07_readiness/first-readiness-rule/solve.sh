# Once the taint is there, have the Deployment replace its pod.
kubectl wait node/worker-2 --for=jsonpath='{.spec.taints[0].key}' --timeout=60s
kubectl rollout restart deployment web
