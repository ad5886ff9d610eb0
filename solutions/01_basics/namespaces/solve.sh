echo "ledger: $(kubectl get pods -A | awk '$2 == "ledger" {print $1}')" > answers.yaml

# The api that shares a namespace with ledger is the one to move.
kubectl create namespace sandbox
kubectl -n sandbox run api --image=nginx:1.29-alpine
kubectl -n staging delete pod api
