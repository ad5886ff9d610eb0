kubectl delete pod queue-1
