errors=$(kubelings gpu scrape worker-3 | grep '^amd_gpu_ecc' | grep -v ' 0$')
fault=$(echo "$errors" | grep _uncorrect_ | grep -v _total)

cat > answers.yaml <<END
block: $(echo "$fault" | sed 's/.*_uncorrect_//; s/{.*//')
corrected: $(echo "$errors" | awk '/_correct_total/ {print $NF}' | sort -n | tail -1)
END

kubelings gpu heal worker-3 --card "$(echo "$fault" | sed 's/.*gpu_id="//; s/".*//')"
