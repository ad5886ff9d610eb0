token=$(kubectl get secret bank -n old-shop -o jsonpath='{.data.token}')
kubectl patch secret bank -p "{\"data\": {\"token\": \"$token\"}}"
