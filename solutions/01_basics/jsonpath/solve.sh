level='.spec.containers[*].env[?(@.name=="LOG_LEVEL")].value'

cat > answers.yaml <<END
host: $(kubectl get pod orders -o jsonpath='{.status.hostIP}')
image: $(kubectl get pod orders -o jsonpath='{.spec.containers[?(@.name=="helper")].image}')
debug: $(kubectl get pods -o "custom-columns=NAME:.metadata.name,LEVEL:$level" |
  awk '$2 == "debug" {print $1}' | paste -sd, -)
END
