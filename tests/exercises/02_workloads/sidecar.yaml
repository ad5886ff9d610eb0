wrong:
  - name: makes it a plain init container
    from_solution: true
    replace:
      job.yaml: {"          restartPolicy: Always\n": ""}
    fails: has run the export
  - name: has the shipper stop by itself
    replace:
      job.yaml: {"tail -f /logs/out": "sleep 1; cat /logs/out"}
    fails: images and commands
