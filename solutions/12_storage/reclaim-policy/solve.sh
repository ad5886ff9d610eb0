kubectl patch pv orders-disk --type=json -p '[{"op": "remove", "path": "/spec/claimRef/uid"}]'
kubectl patch pv invoices-disk -p '{"spec": {"persistentVolumeReclaimPolicy": "Retain"}}'
