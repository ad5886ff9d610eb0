kubectl delete service stock -n default
