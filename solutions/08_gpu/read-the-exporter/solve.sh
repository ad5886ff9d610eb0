scrape=$(kubelings gpu scrape worker-2)
tracked='XID_ERRORS|ECC_DBE_(VOL|AGG)_TOTAL|RETIRED_DBE|ROW_REMAP_FAILURE'
fault=$(echo "$scrape" | grep -E "^DCGM_FI_DEV_($tracked)" | grep -v ' 0$')
hottest=$(echo "$scrape" | awk '/^DCGM_FI_DEV_GPU_TEMP/ {print $NF, $0}' | sort -n | tail -1)

# Between the quotes of a line come gpu first, then UUID.
cat > answers.yaml <<END
metric: $(echo "$fault" | cut -d'{' -f1)
gpu: $(echo "$fault" | cut -d'"' -f2)
uuid: $(echo "$fault" | cut -d'"' -f4)
hottest: $(echo "$hottest" | cut -d'"' -f2)
END
