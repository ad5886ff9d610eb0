kubectl delete clusterrolebinding just-for-friday
