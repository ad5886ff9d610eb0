kubectl debug ledger --image=busybox:1.37 -c probe -- sleep 3600
kubectl wait pod/ledger --timeout=90s \
  --for=jsonpath='{.status.ephemeralContainerStatuses[0].state.running.startedAt}'
port=$(kubectl exec ledger -c probe -- netstat -ltn | sed -n 's/.*127\.0\.0\.1:\([0-9]*\).*/\1/p')
page=$(kubectl exec ledger -c probe -- wget -qO- "http://127.0.0.1:$port")
printf 'port: %s\nfault: %s\n' "$port" "${page##* }" >answers.yaml
