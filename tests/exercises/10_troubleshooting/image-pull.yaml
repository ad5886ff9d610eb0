wrong:
  - name: removes the container that will not start
    run: |
      kubectl set image deployment/front web=nginx:1.29-alpine
      kubectl patch deployment reports -p '{"spec":{"template":{"spec":{"initContainers":null}}}}'
    fails: containers are all there
  - name: fixes the pods and not the Deployments
    run: |
      kubectl set image pod -l app=front web=nginx:1.29-alpine
      kubectl set image pod -l app=reports migrate=busybox:1.37
    fails: front names the approved images
right:
  - name: writes the names in full
    run: |
      kubectl set image deployment/front web=docker.io/library/nginx:1.29-alpine
      kubectl set image deployment/reports migrate=docker.io/library/busybox:1.37
