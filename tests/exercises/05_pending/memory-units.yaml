wrong:
  - name: fixes only the Pending one
    run: kubectl set resources deployment cache --requests=memory=512Mi
    fails: 400 megabytes
  - name: writes m for mebibytes, despite the warning
    run: |
      kubectl set resources deployment cache --requests=memory=512m 2>&1 |
        grep 'fractional byte value'
    fails: 512 mebibytes
right:
  - name: other spellings of the same amounts
    replace:
      cache.yaml: {512Gi: 0.5Gi}
      sessions.yaml: {400m: "400000000"}
