kubectl delete rolebinding debugging
kubectl create rolebinding reports --clusterrole settings-reader --serviceaccount kubelings:reports
kubectl patch clusterrolebinding settings-readers -p '{"subjects": [{"kind": "User", "name": "auditor"}]}'
kubectl label --overwrite namespace kubelings pod-security.kubernetes.io/enforce=restricted
kubectl label namespace kubelings debugging-
kubectl delete pod node-metrics
