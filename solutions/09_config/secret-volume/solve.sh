encoded=$(kubectl get secret db-login -n default -o jsonpath='{.data.password}')
password=$(echo "$encoded" | base64 -d)
kubectl create secret generic db-login --from-literal=password="$password"
kubectl delete secret db-login -n default
