# The API server takes a moment to serve a changed schema.
for attempt in 1 2 3 4 5; do
  kubectl apply -f nightly.yaml && exit
done
exit 1
