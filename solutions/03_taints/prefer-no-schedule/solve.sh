# The effect is part of a taint's identity: add the soft one, and remove the hard one.
kubectl taint node worker-3 overflow=true:PreferNoSchedule overflow:NoSchedule-
kubectl run small --image=nginx:1.29-alpine
