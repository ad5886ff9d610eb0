kubectl drain worker-2 --ignore-daemonsets --delete-emptydir-data --force
# This pod had no controller, so nothing else will bring it back.
kubectl run status-page --image=nginx:1.29-alpine
