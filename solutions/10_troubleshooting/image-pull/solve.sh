kubectl set image deployment/front web=nginx:1.29-alpine
kubectl set image deployment/reports migrate=busybox:1.37
