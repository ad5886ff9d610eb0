# The retired controller's work, then its finalizer. Only then is the name free.
kubectl delete configmap prices -n default
kubectl patch configmap prices -p '{"metadata": {"finalizers": null}}'
kubectl create -f prices.yaml
