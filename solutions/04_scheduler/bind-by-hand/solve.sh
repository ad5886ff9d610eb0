# Saving the same text as binding.yaml works too.
kubectl create -f - <<EOF
apiVersion: v1
kind: Binding
metadata:
  name: manual-sched
target:
  apiVersion: v1
  kind: Node
  name: worker-1
EOF
