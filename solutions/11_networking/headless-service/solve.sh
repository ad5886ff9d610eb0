kubectl delete service members
