owner=$(kubectl get pod cache -o jsonpath='{.metadata.ownerReferences[0].name}')
echo "owner: $owner" > answers.yaml

# Deleting the top of a chain takes all that is below it, unless you say otherwise.
kubectl delete deployment report
kubectl delete replicaset "$owner" --cascade=orphan
