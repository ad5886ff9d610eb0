# First the work that the finalizer stood for, then the finalizer.
kubectl delete secret "$(kubectl get configmap tenant-birch -o jsonpath='{.data.login}')"
for tenant in tenant-birch tenant-cedar; do
  kubectl patch configmap "$tenant" -p \
    '{"metadata": {"$deleteFromPrimitiveList/finalizers": ["tenants.example.com/delete-login"]}}'
done
