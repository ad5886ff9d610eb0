# Change what is wanted, and the controllers see to the pods.
kubectl scale deployment new-shop --replicas=3
kubectl scale deployment old-shop --replicas=0
