# The draft would have tainted each worker that does not say False.
reports=$(kubectl get nodes -l pool=general --no-headers -o custom-columns=\
'NAME:.metadata.name,DEADLOCK:.status.conditions[?(@.type=="KernelDeadlock")].status')

cat >answers.yaml <<END
tainted: $(grep -cv False <<<"$reports")
innocent: $(awk '$2 == "<none>" {print $1}' <<<"$reports")
END
