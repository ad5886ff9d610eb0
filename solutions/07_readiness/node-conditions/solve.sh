workers='!node-role.kubernetes.io/control-plane'
# Of the example.com conditions, one that is False reports a fault.
faults=$(kubectl get nodes -l "$workers" -o go-template='
{{- range $node := .items}}{{range .status.conditions}}
{{- if eq .status "False"}}{{$node.metadata.name}} {{.type}} {{.reason}}
{{- range $node.spec.taints}} {{.key}}{{end}}{{"\n"}}{{end}}
{{- end}}{{end}}' | grep example.com)

read -r node condition reason taint <<<"$(grep readiness.k8s.io <<<"$faults")"
read -r unguarded _ <<<"$(grep -v readiness.k8s.io <<<"$faults")"

cat >answers.yaml <<END
node: $node
taint: $taint
condition: $condition
reason: $reason
unguarded: $unguarded
END
