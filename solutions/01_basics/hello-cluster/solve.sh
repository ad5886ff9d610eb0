cat > answers.yaml <<END
nodes: $(kubectl get nodes --no-headers | wc -l)
home: $(kubectl get pod hello -o wide --no-headers | awk '{print $7}')
END

kubectl delete pod goodbye
