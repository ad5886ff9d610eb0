# Naming the effect spares the other taint that has this key.
kubectl taint node worker-3 disk:NoSchedule-
kubectl label node worker-3 repair-
