# The condition's message names the cards with a tracked XID, and only those.
cards=$(kubectl get node worker-2 \
  -o jsonpath='{.status.conditions[?(@.type=="doks.kubernetes.io/NvidiaGpuReady")].message}' |
  grep -o 'GPU [0-9]:' | tr -dc '0-9\n')
for card in $cards; do
  kubelings gpu heal worker-2 --card "$card"
done
