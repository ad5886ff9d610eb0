call: prepare_pods
