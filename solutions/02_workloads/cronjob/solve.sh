kubectl create job backup-trial --from=cronjob/backup
