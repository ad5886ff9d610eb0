kubectl replace --force -f claim.yaml
