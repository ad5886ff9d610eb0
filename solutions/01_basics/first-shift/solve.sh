kubectl -n rehearsal scale deployment mailer --replicas=0
kubectl label pods -l data=customers backup=daily --overwrite
