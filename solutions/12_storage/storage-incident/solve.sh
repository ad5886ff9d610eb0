kubectl patch pv orders-disk -p '{"spec": {"claimRef": {"uid": null}}}'
kubectl scale deployment orders --replicas 0
kubectl replace --force -f orders.yaml
kubectl scale deployment orders --replicas 1
kubectl patch pv ledger-disk -p '{"spec": {"persistentVolumeReclaimPolicy": "Retain"}}'
kubectl replace --force -f thumbnails.yaml
