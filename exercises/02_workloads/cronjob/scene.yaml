apply: cronjob.yaml
