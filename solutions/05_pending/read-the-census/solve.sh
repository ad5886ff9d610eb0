names() { kubectl get nodes -o name "$@" | cut -d/ -f2; }
cordoned=$(names --field-selector spec.unschedulable=true)
# Each filter sees only the nodes that passed the ones before it.
schedulable=$(kubectl get nodes --field-selector spec.unschedulable=false --no-headers \
  -o 'custom-columns=NAME:.metadata.name,TAINT:.spec.taints[0].key,DISK:.metadata.labels.disk')
full=$(echo "$schedulable" | awk '$2 == "<none>" && $3 == "ssd" { print $1 }')

cat > answers.yaml <<EOF
unschedulable: $cordoned
taint: $(echo "$schedulable" | awk '$2 != "<none>" { print $1 }')
selector: $(echo "$schedulable" | awk '$2 == "<none>" && $3 != "ssd" { print $1 }')
cpu: $full
memory: $full
all-without-label: $(names -l 'disk!=ssd' | xargs)
EOF
