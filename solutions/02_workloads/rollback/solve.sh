# Revision 3 brought in DISCOUNT, so the one before it is the last good one.
kubectl rollout undo deployment shop --to-revision=2
