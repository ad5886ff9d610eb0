apply: job.yaml
