kubectl patch pod payroll --type=json -p '[{"op": "remove", "path": "/spec/schedulingGates/0"}]'
kubectl create -f - <<EOF
apiVersion: v1
kind: Binding
metadata: {name: payroll}
target: {kind: Node, name: worker-3}
EOF
