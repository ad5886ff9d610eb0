# New pods are placed by today's labels. search is still where it should be.
kubectl rollout restart deployment payments reports
