call: deploy_both
