# The StatefulSet waits for the broken pod to be ready before it will update it.
kubectl delete pod db-0
