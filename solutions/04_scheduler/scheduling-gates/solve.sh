# This removes a gate by its name, wherever it is in the list.
for pod in import-orders import-refunds; do
  kubectl patch pod "$pod" \
    -p '{"spec": {"schedulingGates": [{"name": "example.com/quota", "$patch": "delete"}]}}'
done
