kubectl apply --server-side --field-manager release -f deployment.yaml
