wrong:
  - name: runs a Job that was not made from the CronJob
    from_solution: true
    then: |
      kubectl create job backup --image=busybox:1.37 -- echo 'backed up 3 tables'
      kubectl wait --for=condition=Complete job/backup --timeout=90s
    fails: has a Job that completed
  - name: runs every second hour
    from_solution: true
    replace:
      cronjob.yaml: {"30 2 * * *": "30 */2 * * *"}
    fails: once a day
