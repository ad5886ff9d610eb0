# Each untainted node, and the percentage of its CPU that is requested, least first.
load=$(kubectl describe nodes | awk '
  /^Name:/ { node = $2 }
  /^Taints:/ { untainted = ($2 == "<none>") }
  $1 == "cpu" && untainted { print substr($3, 2) + 0, node }' | sort -n)

# 500m is a third of a node. Memory is plentiful on all of them.
cat > answers.yaml <<EOF
feasible: $(echo "$load" | awk '$1 <= 66 { print $2 }' | xargs)
no-room: $(echo "$load" | awk '$1 > 66 { print $2 }' | xargs)
preferred: $(echo "$load" | awk 'NR == 1 { print $2 }')
EOF
