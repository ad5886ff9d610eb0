kubectl create clusterrolebinding inventory-nodes \
  --clusterrole node-reader --serviceaccount kubelings:inventory
kubectl delete rolebinding inventory-nodes
kubectl create rolebinding inventory-settings \
  --clusterrole settings-reader --serviceaccount kubelings:inventory
kubectl patch clusterrolebinding settings-readers --type=json \
  -p '[{"op": "remove", "path": "/subjects/1"}]'
