# The draft would have tainted each worker that does not say False.
reports=$(kubectl get nodes -l pool=general --no-headers -o custom-columns=\
'NAME:.metadata.name,DEADLOCK:.status.conditions[?(@.type=="KernelDeadlock")].status')

cat >answers.yaml <<END
tainted: $(grep -cv False <<<"$reports")
innocent: $(awk '$2 == "<none>" {print $1}' <<<"$reports")
END

# The fixed rule is still a dry run. Enforce it once it would add just the one taint.
kubectl wait nrr/kernel --for=jsonpath='{.status.dryRunResults.taintsToAdd}'=1 --timeout=60s
kubectl patch nrr kernel --type=merge -p '{"spec": {"dryRun": false}}'
