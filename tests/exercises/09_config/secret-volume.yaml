wrong:
  - name: encodes it twice
    run: |
      kubectl create secret generic db-login --from-literal=password=cGx1bS1rZXR0bGUtNDI=
      kubectl delete secret db-login -n default
    fails: has the password in
  - name: makes the volume optional
    replace:
      api.yaml: {"secretName: db-login": "secretName: db-login\n            optional: true"}
    run: kubectl delete secret db-login -n default
    fails: has the password in
  - name: puts it in a ConfigMap
    replace:
      api.yaml: {"secret:": "configMap:", "secretName:": "name:"}
    run: |
      kubectl create configmap db-login --from-literal=password=plum-kettle-42
      kubectl delete secret db-login -n default
    fails: gets that file from a Secret
right:
  - name: another name and key, mounted as one file
    replace:
      api.yaml:
        "secretName: db-login": "secretName: mine"
        "mountPath: /etc/db": "mountPath: /etc/db/password\n              subPath: word"
    run: |
      kubectl create secret generic mine --from-literal=word=plum-kettle-42
      kubectl delete secret db-login -n default
