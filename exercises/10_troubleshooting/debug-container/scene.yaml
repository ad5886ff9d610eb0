apiVersion: v1
kind: Pod
metadata: {name: ledger}
spec:
  terminationGracePeriodSeconds: 1
  initContainers:
    # The port and the fault come from the pod's uid, so no two pods share them.
    - name: configure
      image: busybox:1.37
      env:
        - name: SEED
          valueFrom: {fieldRef: {fieldPath: metadata.uid}}
      command:
        - sh
        - -c
        - |
          sum=`printf %s "$SEED" | sha256sum`
          port=$((20000 + 0x`echo $sum | cut -c 1-3`))
          fault=E`echo $sum | cut -c 4-9`
          echo "server { listen 127.0.0.1:$port; return 200 'stalled, fault $fault
          '; }" >/conf/default.conf
      volumeMounts: [{name: conf, mountPath: /conf}]
  containers:
    - name: ledger
      image: nginx:1.29-alpine
      command: [/usr/sbin/nginx, -g, daemon off;]
      volumeMounts:
        - {name: conf, mountPath: /etc/nginx/conf.d}
        # Every image of the course has a shell, so this one's is covered up.
        - {name: nothing, mountPath: /bin}
        - {name: nothing, mountPath: /usr/bin}
  volumes:
    - {name: conf, emptyDir: {}}
    - {name: nothing, emptyDir: {}}
