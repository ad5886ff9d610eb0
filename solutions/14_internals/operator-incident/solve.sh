# The API server takes a moment to serve a changed schema.
for attempt in $(seq 50); do
  kubectl apply --server-side --field-manager release -f release.yaml && exit
done
exit 1
