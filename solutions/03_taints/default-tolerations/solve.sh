limit='.spec.tolerations[?(@.key=="node.kubernetes.io/unreachable")].tolerationSeconds'
# A line for each pod: its name, then its limit on an unreachable node, if it has one.
limits=$(kubectl get pods -o jsonpath="{range .items[*]}{.metadata.name} {$limit}{'\n'}{end}")

cat > answers.yaml <<ANSWERS
keys: $(kubectl get pod api -o jsonpath='{.spec.tolerations[*].key}')
effect: $(kubectl get pod api -o jsonpath='{.spec.tolerations[0].effect}')
seconds: $(echo "$limits" | awk '$1 == "cache" {print $2}')
first: $(echo "$limits" | awk 'NF == 2' | sort -n -k 2 | awk 'NR == 1 {print $1}')
never: $(echo "$limits" | awk 'NF == 1 {print $1}')
ANSWERS
