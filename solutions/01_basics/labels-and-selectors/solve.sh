kubectl label pods -l '!env' env=prod
kubectl label pods -l env=prod backup=daily
kubectl delete pods -l app=shop,env=test
